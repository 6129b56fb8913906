// A shortcut in Clang's handling of source text, in LLVM 15 to 23.
#include "cxx/shortcut.hpp"

#include <clang/Basic/SourceManager.h>

using namespace clang;

namespace
{

constexpr unsigned MANY_ENTRIES = 1 << 14;
constexpr unsigned WIDEST_GAP = 32;
constexpr unsigned LAST_SAFE_OFFSET = 1 << 30;

// An explicit instantiation may name a private member.
unsigned &next_offset(SourceManager &sources);
template <unsigned SourceManager::*member> struct Lender {
    friend unsigned &next_offset(SourceManager &sources)
    {
        return sources.*member;
    }
};
template struct Lender<&SourceManager::NextLocalOffset>;

} // namespace

// Each macro that passes an argument on makes a source entry for every entry that the argument's
// tokens lie in, so nested macros take time and memory by the square of their depth. Once there are
// many, an entry grows to cover neighbouring ones. Each token keeps its spelling and its expansion;
// only what an "expanded from macro" note underlines can change.
SHORTCUT("_ZN5clang13SourceManager26createMacroArgExpansionLocENS_14SourceLocationES1_j",
         SourceLocation, locate_argument,
         (SourceManager * sources, SourceLocation spelling, SourceLocation use, unsigned length),
         (sources, spelling, use, length))
{
    const unsigned count = sources->local_sloc_entry_size();
    const SrcMgr::SLocEntry &last = sources->getLocalSLocEntry(count - 1);
    unsigned &end = next_offset(*sources);
    if (count < MANY_ENTRIES || end > LAST_SAFE_OFFSET || !spelling.isMacroID() ||
        !last.isExpansion() || !last.getExpansion().isMacroArgExpansion() ||
        last.getExpansion().getExpansionLocStart() != use)
        return real_locate_argument(sources, spelling, use, length);

    const unsigned distance =
        spelling.getRawEncoding() - last.getExpansion().getSpellingLoc().getRawEncoding();
    const unsigned covered = end - last.getOffset();
    if (distance < covered || distance - covered > WIDEST_GAP)
        return real_locate_argument(sources, spelling, use, length);
    end = last.getOffset() + distance + length + 1;
    const unsigned macro_bit = 1U << 31;
    return SourceLocation::getFromRawEncoding(macro_bit | (last.getOffset() + distance));
}
