"""No engine module calls the system: all that their libraries leave for the linker to find is on this list.

To let the engine use something new, make sure that it reads no file, clock, locale or environment, and starts no
thread or process. Then add it here.
"""

import os
import re
import subprocess
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MUSTER_BUILD", SOURCE / "build"))
HOSTS = ["system", "cli"]
MODULES = sorted(path.parent.name for path in SOURCE.glob("gen/*/CMakeLists.txt"))

COMPILER = r"""
    _GLOBAL_OFFSET_TABLE_ _Unwind_Resume __cxa_\w+ __dso_handle __dynamic_cast __gxx_personality_v0 __tls_get_addr
    __u?(div|mod|divmod)ti[34] __popcountdi2 __aarch64_\w+ __stack_chk_\w+ __(asan|ubsan|sanitizer)_\w+ __cxxabiv1::\w+
    __libc_single_threaded __assert_fail operator_(new|delete)\S*
"""
C_LIBRARY = r"""
    mem(chr|cmp|cpy|move|set) str(chr|cmp|len|ncmp) strto(d|u?ll?) snprintf free __errno_location _?setjmp _?longjmp
    (a?(cos|sin|tan)|atan2|sincos|ceil|floor|fmod|hypot|ldexp|scalbl?n|log(2|10)?|l?l?round|pow|remainder|sqrt|exp)f?
    fmemopen fclose pthread_mutex_(un)?lock pthread_once __once_proxy
"""
CPP_LIBRARY = r"""
    std::(_Hash_bytes|_Rb_tree_\w+|__detail::\S+|__throw_\w+|__once_call\w*|nothrow|terminate|allocator\S*|from_chars)
    std::(current_exception|rethrow_exception|__exception_ptr::\S+|uncaught_exceptions|type_info\S*)
    std::(exception|bad_\w+|invalid_argument|(logic|runtime)_error|out_of_range)(::\S+)?
    std::(basic_string|basic_o?stringstream|basic_stringbuf|basic_streambuf|basic_ios|ios_base|ostream)(::\S+)?
    std::locale::~?locale std::pmr::\S+ std::filesystem::path(::\S+)?
"""
# The JSON library asks for the decimal point only in order to undo it.
OTHER_LIBRARIES = r"""
    localeconv fmt::\S+ toml::\S+ md_(parse|html) __gmp\w+ hb_\w+ hnj_hyphen_\w+ g_(unichar|checksum|ascii)_\w+ g_free
    pango_(get_log_attrs|language_from_string|log2vis_get_embedding_levels)
    unz\w+ pugi::\S+ png_\w+ jpeg_\w+ cms\w+ HPDF_\w+ cairo_\w+ FT_\w+ (de|in)flate\w* compress\w* crc32\w* adler32\w*
"""
# The ways into those libraries that do open a file, print or read the clock.
BACK_DOORS = r"""
    fmt::\S*::v?f?print(f|_\w+)? toml::\S*parse_file hb_\w+_from_file\w* hb_language_get_default hnj_hyphen_load
    png_(init_io|\w+_(file|stdio)) jpeg_stdio_\w+ cms\w+(File|Stream)\w* HPDF_(\w+File\w*|PDFA_\w+) FT_(New|Open)_Face
    unzOpen(64)? pugi::\S+_file cairo_(\w+_png|(svg|pdf|ps)_surface_create|select_font_face|show_text)
"""


def any_of(*lists):
    return re.compile("|".join(f"(?:{pattern})" for patterns in lists for pattern in patterns.split()))


def plain_name(symbol):
    """Without its template arguments, parameters, result or inline namespace."""
    name = re.sub(r"operator ?(<<|>>|<=>|[<>]=?|\(\))", "operator", symbol).replace("operator ", "operator_")
    while (shorter := re.sub(r"<[^<>]*>|\[abi:\w+\]|__cxx11::", "", name)) != name:
        name = shorter
    return name.split("(")[0].split()[-1]


def unlisted_in(module):
    listing = subprocess.run(["nm", "--undefined-only", "--demangle", BUILD / f"gen/{module}/libmuster_{module}.a"],
                             capture_output=True, text=True, check=True).stdout
    allowed = any_of(COMPILER, C_LIBRARY, CPP_LIBRARY, OTHER_LIBRARIES, rf"muster::(?!({'|'.join(HOSTS)})::)\S+")
    names = {plain_name(symbol) for symbol in re.findall(r"^ +[Uwv] (.*)", listing, re.M)}
    return sorted(name for name in names if not allowed.fullmatch(name) or any_of(BACK_DOORS).fullmatch(name))


class Symbols(unittest.TestCase):
    maxDiff = None

    def test_no_engine_module_calls_the_system(self):
        found = {module: unlisted_in(module) for module in MODULES if module not in HOSTS}
        self.assertIn("odds", found)
        self.assertEqual({module: names for module, names in found.items() if names}, {})

    def test_the_list_would_notice_what_the_hosts_do(self):
        found = {name for module in HOSTS for name in unlisted_in(module)}
        self.assertLessEqual({"open", "getenv", "pthread_create", "std::cout", "std::filesystem::status"}, found)
