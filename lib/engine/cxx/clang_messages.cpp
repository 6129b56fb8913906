// Diagnostics and source locations.
#include "cxx/clang_unit.hpp"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Lexer.h>

#include <array>

using namespace clang;

namespace
{

constexpr unsigned MOST_ERRORS = 20;
constexpr unsigned LONGEST_BACKTRACE = 6;

clang_topic topic_of(unsigned id)
{
    switch (id) {
    case diag::err_half_const_requires_fp16:
    case diag::err_opencl_cast_to_half:
    case diag::err_opencl_half_declaration:
    case diag::err_opencl_half_load_store:
        return CLANG_TOPIC_NEEDS_FP16;
    case diag::err_opencl_invalid_param:
    case diag::err_opencl_invalid_return:
        return CLANG_TOPIC_FORBIDDEN_TYPE;
    case diag::err_opencl_global_invalid_addr_space:
        return CLANG_TOPIC_VARIABLE_SPACE;
    case diag::err_typecheck_incompatible_address_space:
    case diag::err_typecheck_incompatible_nested_address_space:
        return CLANG_TOPIC_POINTER_SPACE;
    case diag::err_ovl_ambiguous_call:
    case diag::err_ovl_no_viable_function_in_call:
        return CLANG_TOPIC_UNRESOLVED_CALL;
    case diag::err_unavailable_message:
        return CLANG_TOPIC_UNAVAILABLE_CALL;
    case diag::err_undeclared_var_use:
    case diag::err_unknown_typename:
        return CLANG_TOPIC_UNKNOWN_NAME;
    case diag::err_undeclared_var_use_suggest:
    case diag::err_no_member:
    case diag::err_no_member_suggest:
        return CLANG_TOPIC_UNFOUND_NAME;
    case diag::warn_unknown_attribute_ignored:
        return CLANG_TOPIC_UNKNOWN_ATTRIBUTE;
    case diag::warn_format_conversion_argument_type_mismatch:
        return CLANG_TOPIC_FORMAT_MISMATCH;
    default:
        return CLANG_TOPIC_OTHER;
    }
}

std::string argument_of(const Diagnostic &info, unsigned index, const LangOptions &language)
{
    if (index >= info.getNumArgs())
        return "";
    switch (info.getArgKind(index)) {
    case DiagnosticsEngine::ak_std_string:
        return info.getArgStdStr(index);
    case DiagnosticsEngine::ak_c_string:
        return info.getArgCStr(index);
    case DiagnosticsEngine::ak_identifierinfo:
        return DeclarationName(info.getArgIdentifier(index)).getAsString();
    case DiagnosticsEngine::ak_declarationname:
        return DeclarationName::getFromOpaqueInteger(info.getRawArg(index)).getAsString();
    case DiagnosticsEngine::ak_qualtype: {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Clang keeps it
        const void *type = reinterpret_cast<const void *>(info.getRawArg(index));
        return QualType::getFromOpaquePtr(type).getCanonicalType().getUnqualifiedType().getAsString(
            language);
    }
    default:
        return "";
    }
}

struct Forwarder final : DiagnosticConsumer {
    clang_unit &unit;

    explicit Forwarder(clang_unit &owner) : unit(owner)
    {
    }

    void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &info) override
    {
        llvm::SmallString<128> message;
        info.FormatDiagnostic(message);
        const std::string flag =
            info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(info.getID()).str();

        llvm::SmallVector<clang_fixit, 2> fixits;
        for (const FixItHint &hint : info.getFixItHints()) {
            const CharSourceRange range =
                Lexer::makeFileCharRange(hint.RemoveRange, *unit.sources, unit.language);
            if (range.isInvalid()) {
                fixits.clear();
                break;
            }
            fixits.push_back(
                {to_c(range.getBegin()), to_c(range.getEnd()), hint.CodeToInsert.c_str()});
        }

        const clang_topic topic = topic_of(info.getID());
        std::array<std::string, 2> arguments;
        for (unsigned i = 0; topic != CLANG_TOPIC_OTHER && i < arguments.size(); i++)
            arguments[i] = argument_of(info, i, unit.language);
        // From version 21, Clang passes this name in a form of its own.
        if (topic == CLANG_TOPIC_UNKNOWN_ATTRIBUTE) {
            llvm::SmallString<32> spelling;
            arguments[0] = unit.preprocessor->getSpelling(
                unit.sources->getSpellingLoc(info.getLocation()), spelling);
        }

        const ArrayRef<CharSourceRange> ranges = info.getRanges();
        const clang_diagnostic diagnostic = {level >= DiagnosticsEngine::Error ? OCFE_SEVERITY_ERROR
                                             : level == DiagnosticsEngine::Warning
                                                 ? OCFE_SEVERITY_WARNING
                                                 : OCFE_SEVERITY_NOTE,
                                             to_c(info.getLocation()),
                                             message.c_str(),
                                             flag.empty() ? nullptr : flag.c_str(),
                                             fixits.data(),
                                             fixits.size(),
                                             &ranges,
                                             topic,
                                             {arguments[0].c_str(), arguments[1].c_str()}};
        unit.events.diagnostic(unit.events.context, &diagnostic);
    }
};

// Given fix-its in the usual way, Clang sets up an editor with a table of every keyword to merge
// them, which takes longer than all the rest of a diagnostic.
struct Printer final : TextDiagnostic {
    using TextDiagnostic::TextDiagnostic;
    ArrayRef<FixItHint> next_hints;

    void emitCodeContext(FullSourceLoc location, DiagnosticsEngine::Level level,
                         SmallVectorImpl<CharSourceRange> &ranges, ArrayRef<FixItHint>) override
    {
        TextDiagnostic::emitCodeContext(location, level, ranges, std::exchange(next_hints, {}));
    }
};

} // namespace

void start_diagnostics(clang_unit &unit, const clang_input &input)
{
    DiagnosticOptions &options = *unit.diagnostic_options.options;
    options.Warnings.assign(input.warnings, input.warnings + input.warning_count);
    options.IgnoreWarnings = input.no_warnings;
#if LLVM_VERSION_MAJOR >= 23
    options.setShowColors(input.colour ? ShowColorsKind::On : ShowColorsKind::Off);
#else
    options.ShowColors = input.colour;
#endif
    options.ShowPresumedLoc = true;
    options.ErrorLimit = MOST_ERRORS;
    options.MacroBacktraceLimit = LONGEST_BACKTRACE;
    options.setShowOverloads(Ovl_Best);
    unit.stream.enable_colors(input.colour);
    unit.diagnostics = std::make_unique<DiagnosticsEngine>(
        new DiagnosticIDs(), unit.diagnostic_options.lend(), new Forwarder(unit));
    unit.diagnostics->setSuppressSystemWarnings(true);
    // It has no flag, so the caller gives its own from the event `number`.
    unit.diagnostics->setSeverity(diag::warn_double_const_requires_fp64, diag::Severity::Ignored,
                                  {});
    unit.printer =
        std::make_unique<Printer>(unit.stream, unit.language, unit.diagnostic_options.lend());
}

const char *clang_render(clang_unit *unit, const clang_diagnostic *diagnostic)
{
    const DiagnosticsEngine::Level levels[] = {DiagnosticsEngine::Note, DiagnosticsEngine::Warning,
                                               DiagnosticsEngine::Error};
    llvm::SmallVector<CharSourceRange, 4> ranges;
    if (diagnostic->ranges)
        llvm::append_range(ranges,
                           *static_cast<const ArrayRef<CharSourceRange> *>(diagnostic->ranges));
    llvm::SmallVector<FixItHint, 2> hints;
    for (const clang_fixit &fixit :
         ArrayRef<clang_fixit>(diagnostic->fixits, diagnostic->fixit_count)) {
        ranges.push_back(CharSourceRange::getCharRange(from_c(fixit.begin), from_c(fixit.end)));
        hints.push_back(FixItHint::CreateReplacement(ranges.back(), fixit.text));
    }

    unit->text.clear();
    auto &printer = static_cast<Printer &>(*unit->printer);
    printer.next_hints = hints;
    printer.emitDiagnostic(FullSourceLoc(from_c(diagnostic->location), *unit->sources),
                           levels[diagnostic->severity], diagnostic->message, ranges, {});
    printer.next_hints = {};
    return unit->text.c_str();
}

ocfe_position clang_position(const clang_unit *unit, clang_location location)
{
    const SourceManager &sources = *unit->sources;
    SourceLocation place = from_c(location);
    if (place.isValid())
        place = sources.getFileLoc(place);
    const PresumedLoc presumed = sources.getPresumedLoc(place);
    if (presumed.isInvalid())
        return {};
    return {presumed.getFilename(), presumed.getLine(), presumed.getColumn()};
}

clang_location clang_spelling(const clang_unit *unit, clang_location location)
{
    return to_c(unit->sources->getSpellingLoc(from_c(location)));
}

clang_location clang_locate(const clang_unit *unit, clang_location inside, uint32_t line,
                            uint32_t column)
{
    const SourceManager &sources = *unit->sources;
    return to_c(sources.translateLineCol(sources.getFileID(from_c(inside)), line, column));
}

unsigned clang_edit_distance(const char *from, const char *to, unsigned limit)
{
    return StringRef(from).edit_distance(to, true, limit);
}
