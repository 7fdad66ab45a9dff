#include "semantic/libraries.h"

#include <algorithm>
#include <string>

namespace aglens::semantic {
namespace {

constexpr std::string_view kStandardModules =
    " abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 cProfile"
    " calendar cmath cmd code codecs codeop collections colorsys compileall concurrent"
    " configparser contextlib contextvars copy copyreg csv ctypes curses dataclasses datetime"
    " dbm decimal difflib dis doctest email encodings ensurepip enum errno faulthandler fcntl"
    " filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext"
    " glob graphlib grp gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress"
    " itertools json keyword linecache locale logging lzma mailbox marshal math mimetypes mmap"
    " modulefinder msvcrt multiprocessing netrc nt ntpath numbers opcode operator optparse os"
    " pathlib pdb pickle pickletools pkgutil platform plistlib poplib posix posixpath pprint"
    " profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline"
    " reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil"
    " signal site smtplib socket socketserver sqlite3 ssl stat statistics string stringprep"
    " struct subprocess symtable sys sysconfig syslog tabnanny tarfile tempfile termios textwrap"
    " threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty"
    " turtle types typing unicodedata unittest urllib uuid venv warnings wave weakref webbrowser"
    " winreg winsound wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo ";

constexpr std::string_view kCommonPackages =
    " absl cv2 h5py jax keras matplotlib numpy pandas scipy six sklearn tensorboard tensorflow"
    " tf_keras torch tqdm yaml ";

}  // namespace

std::pair<std::string_view, std::string_view> splitFirst(std::string_view path) {
  const size_t dot = std::min(path.find('.'), path.size());
  return {path.substr(0, dot), path.substr(std::min(dot + 1, path.size()))};
}

bool isInLibrary(std::string_view path) {
  const std::string word = ' ' + std::string(splitFirst(path).first) + ' ';
  return kStandardModules.find(word) != std::string_view::npos ||
         kCommonPackages.find(word) != std::string_view::npos;
}

bool goesThroughTensorFlow(std::string_view path) {
  return ('.' + std::string(path) + '.').find(".tensorflow.") != std::string::npos;
}

}  // namespace aglens::semantic
