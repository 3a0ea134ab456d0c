<worksheet><numFmts><numFmt numFmtId="164" formatCode="\+0;\-0"/></numFmts><cellXfs><xf numFmtId="164"/><xf numFmtId="16"/></cellXfs>
<si><r><rPr><b/></rPr><t>Bold</t></r><r><t> text_x000D_</t></r></si>
<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>Cost</t></is></c></row>
<row><c s="1"><v>46024</v></c><c><f>A1</f><v>1.5E-2</v></c><c t="b"><v>1</v></c><c t="e"><v>#REF!</v></c></row></sheetData>
<mergeCells><mergeCell ref="A1:A2"/></mergeCells></worksheet>
