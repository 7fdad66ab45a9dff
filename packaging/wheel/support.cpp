// What the portable wheel's aglens-cli cannot take from Debian's static archives or glibc 2.28.

// Debian has toml++ and {fmt} only as shared libraries, but their headers hold all of their code.
#define TOML_HEADER_ONLY 0
#define TOML_IMPLEMENTATION
#include <fmt/format-inl.h>
#include <toml++/toml.h>

namespace fmt::detail {
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
}  // namespace fmt::detail

// This came with glibc 2.32. Zero means that there may be threads, which is always safe.
extern "C" {
char __libc_single_threaded = 0;
}
