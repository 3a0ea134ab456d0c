<office:document-content><office:automatic-styles><style:style style:name="b"><style:text-properties fo:font-weight="bold"/></style:style></office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Units"><table:table-row table:number-rows-repeated="2">
<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="0.25"><text:p>25%</text:p></table:table-cell>
<table:table-cell table:number-columns-repeated="3" table:formula="of:=1"><text:p>a<text:s text:c="2"/><text:span text:style-name="b">b</text:span></text:p></table:table-cell>
</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>
