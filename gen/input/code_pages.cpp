#include "input/code_pages.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/strings.h"
#include "base/utf8.h"

namespace muster::input {
namespace {

// Each language's own small letters, with a space after each language.
constexpr std::u32string_view
    western = U"àâæçéèêëîïôœùûüÿ äöüßé áéíñóúü àèéìòù áàâãçéêíóôõú åäöé æøåé áðéíóúýþæö àçéèíïóòúü",
    central = U"ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű ăâîşţ čćđšž",
    cyrillic = U"абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ",
    greek = U"αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ", turkish = U"çğıiöşüâîû",
    baltic = U"ąčęėįšųūž āčēģīķļņšūž äõöüšž";

struct CodePage {
  std::string_view name;
  std::u32string_view languages;
  std::u32string_view from_0x80;  // "?" where it has no character
};

// The commonest first.
constexpr std::array code_pages = {
    CodePage{"Windows-1252", western,
             U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ"
             U"\u00A0¡¢£¤¥¦§¨©ª«¬\u00AD®¯°±²³´µ¶·¸¹º»¼½¾¿"
             U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞß"
             U"àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ"},
    CodePage{"Mac Roman", western,
             U"ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü"
             U"†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø"
             U"¿¡¬√ƒ≈∆«»…\u00A0ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ"
             U"‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ?ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ"},
    CodePage{"Windows-1250", central,
             U"€?‚?„…†‡?‰Š‹ŚŤŽŹ?‘’“”•–—?™š›śťžź"
             U"\u00A0ˇ˘Ł¤Ą¦§¨©Ş«¬\u00AD®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż"
             U"ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß"
             U"ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙"},
    CodePage{"Windows-1251", cyrillic,
             U"ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—?™љ›њќћџ"
             U"\u00A0ЎўЈ¤Ґ¦§Ё©Є«¬\u00AD®Ї°±Ііґµ¶·ё№є»јЅѕї"
             U"АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
             U"абвгдежзийклмнопрстуфхцчшщъыьэюя"},
    CodePage{"Windows-1253", greek,
             U"€?‚ƒ„…†‡?‰?‹?????‘’“”•–—?™?›????"
             U"\u00A0΅Ά£¤¥¦§¨©?«¬\u00AD®―°±²³΄µ¶·ΈΉΊ»Ό½ΎΏ"
             U"ΐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡ?ΣΤΥΦΧΨΩΪΫάέήί"
             U"ΰαβγδεζηθικλμνξοπρςστυφχψωϊϋόύώ?"},
    CodePage{"Windows-1254", turkish,
             U"€?‚ƒ„…†‡ˆ‰Š‹Œ????‘’“”•–—˜™š›œ??Ÿ"
             U"\u00A0¡¢£¤¥¦§¨©ª«¬\u00AD®¯°±²³´µ¶·¸¹º»¼½¾¿"
             U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏĞÑÒÓÔÕÖ×ØÙÚÛÜİŞß"
             U"àáâãäåæçèéêëìíîïğñòóôõö÷øùúûüışÿ"},
    CodePage{"Windows-1257", baltic,
             U"€?‚?„…†‡?‰?‹?¨ˇ¸?‘’“”•–—?™?›?¯˛?"
             U"\u00A0?¢£¤?¦§Ø©Ŗ«¬\u00AD®Æ°±²³´µ¶·ø¹ŗ»¼½¾æ"
             U"ĄĮĀĆÄÅĘĒČÉŹĖĢĶĪĻŠŃŅÓŌÕÖ×ŲŁŚŪÜŻŽß"
             U"ąįāćäåęēčéźėģķīļšńņóōõö÷ųłśūüżž˙"},
    CodePage{"DOS 850", western,
             U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ"
             U"áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐"
             U"└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀"
             U"ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00AD±‗¾¶§÷¸°¨·¹³²■\u00A0"},
    CodePage{"ISO 8859-2", central,
             U"????????????????????????????????"
             U"\u00A0Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u00ADŽŻ°ą˛ł´ľśˇ¸šşťź˝žż"
             U"ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß"
             U"ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙"},
    CodePage{"KOI8-R", cyrillic,
             U"─│┌┐└┘├┤┬┴┼▀▄█▌▐░▒▓⌠■∙√≈≤≥\u00A0⌡°²·÷"
             U"═║╒ё╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡Ё╢╣╤╥╦╧╨╩╪╫╬©"
             U"юабцдефгхийклмнопярстужвьызшэщчъ"
             U"ЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧЪ"},
};

// Enough to judge by, however large the file.
constexpr size_t most_judged = 4000;

char32_t character_at(std::string_view bytes, size_t at, const CodePage& page) {
  if (at >= bytes.size()) return ' ';
  const auto byte = static_cast<unsigned char>(bytes[at]);
  return byte < 0x80 ? byte : page.from_0x80[byte - 0x80];
}

bool is_latin(char32_t c) { return is_alphabetic(c) && c < U'Ͱ'; }
bool is_capital(char32_t c) { return small_letter(c) != c; }
bool is_small(char32_t c) { return is_alphabetic(c) && !is_capital(c); }

// A character, and those around it.
struct Glimpse {
  char32_t second_last, last, own, next;
};

bool suits_as_letter(const Glimpse& seen) {
  const auto [second_last, last, own, next] = seen;
  const auto clashes = [own = own](char32_t other) {
    return is_alphabetic(other) && is_latin(other) != is_latin(own);
  };
  const auto is_figure = [](char32_t c) { return c >= '0' && c <= '9'; };
  if (clashes(last) || clashes(next) || (is_capital(own) && is_small(last))) return false;
  if (is_capital(second_last) && is_capital(last) && is_small(own) && own != U'ß') return false;
  // Greek read as Cyrillic is full of short I, which follows only a vowel.
  if (own == U'й' &&
      std::u32string_view(U"аеёиоуыэюяієї").find(small_letter(last)) == std::u32string_view::npos)
    return false;
  if (!is_alphabetic(last) && !is_alphabetic(next))
    return !is_figure(last) && !is_figure(next) &&
           (!is_latin(own) || std::u32string_view(U"àÀèÈéÉåáíő").find(own) != std::u32string_view::npos);
  // No word in Latin letters has so many accents in a row, but every Cyrillic or Greek one would seem to.
  return !is_latin(own) || second_last < 0x80 || last < 0x80 || next < 0x80;
}

bool suits_as_sign(const Glimpse& seen) {
  const auto is_among = [&](std::u32string_view signs) {
    return signs.find(seen.own) != std::u32string_view::npos;
  };
  if (is_among(U"’–—…\u00A0\u00AD´")) return true;
  if (is_among(U"‘“„«¿¡£§")) return !is_alphabetic(seen.last) || !is_alphabetic(seen.next);
  if (is_among(U"¼½¾±÷")) return !is_alphabetic(seen.last) && !is_alphabetic(seen.next);
  return is_among(U"”»€°×•·©®™†‡²³ºª≤≥") && !is_alphabetic(seen.next);
}

// How many of the characters are out of place in the language that suits them best.
size_t oddities(std::string_view bytes, const std::vector<size_t>& places, const CodePage& page) {
  size_t odd = 0;
  std::u32string letters;
  for (const size_t at : places) {
    const auto around = [&](size_t offset) { return character_at(bytes, at + offset - 2, page); };
    const Glimpse seen{around(0), around(1), around(2), around(3)};
    const bool is_letter = is_alphabetic(seen.own);
    if (!(is_letter ? suits_as_letter(seen) : suits_as_sign(seen)))
      ++odd;
    else if (is_letter)
      letters += small_letter(seen.own);
  }
  size_t foreign = letters.size();
  for (size_t begin = 0, end = 0; begin < page.languages.size(); begin = end + 1) {
    end = std::min(page.languages.find(' ', begin), page.languages.size());
    const std::u32string_view own = page.languages.substr(begin, end - begin);
    foreign = std::min<size_t>(foreign, std::ranges::count_if(letters, [&](char32_t c) {
                                 return own.find(c) == std::u32string_view::npos;
                               }));
  }
  return odd + foreign;
}

std::optional<std::string> decoded(std::string_view bytes, const CodePage& page) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); ++at) {
    const char32_t character = character_at(bytes, at, page);
    if (character == '?' && bytes[at] != '?') return std::nullopt;
    append_utf8(text, character);
  }
  return text;
}

}  // namespace

std::optional<CodePageGuess> guess_code_page(std::string_view bytes) {
  std::vector<size_t> places;
  size_t run = 0, longest_run = 0;
  for (size_t at = 0; at < bytes.size() && places.size() < most_judged; ++at) {
    run = static_cast<unsigned char>(bytes[at]) >= 0x80 ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
    if (run > 0) places.push_back(at);
  }
  std::optional<CodePageGuess> best;
  size_t fewest = places.size() + 1;
  for (const CodePage& page : code_pages) {
    const size_t odd = oddities(bytes, places, page);
    // Names from several languages are usual in a wargame, so Windows-1252 needs to be clearly worse to lose.
    const bool is_better = odd < fewest && (!best || best->name != code_pages[0].name || odd * 2 < fewest);
    std::optional<std::string> text = odd <= fewest ? decoded(bytes, page) : std::nullopt;
    if (!text) continue;
    if (is_better) {
      best = {std::move(*text), page.name, {}, odd * 5 <= places.size()};
      fewest = odd;
    } else if (best && best->rival.empty() && *text != best->text) {
      best->rival = page.name;
    }
  }
  constexpr size_t unlikely_run = 5;
  return best && (best->reads_well || longest_run < unlikely_run) ? best : std::nullopt;
}

}  // namespace muster::input
