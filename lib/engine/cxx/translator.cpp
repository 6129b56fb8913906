// Forwards to SPIRV-LLVM-Translator.
#include "cxx/translator.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/Support/CommandLine.h>

#include <array>
#include <cstring>
#include <ostream>

namespace
{

// The translator writes one word at a time, so they are gathered before they reach the buffer.
class buffer_stream final : public std::streambuf
{
  public:
    explicit buffer_stream(buffer *bytes) : target(bytes)
    {
        setp(chunk.begin(), chunk.end());
    }

  private:
    int sync() override
    {
        buffer_append(target, pbase(), static_cast<size_t>(pptr() - pbase()));
        setp(chunk.begin(), chunk.end());
        return 0;
    }

    std::streamsize xsputn(const char *bytes, std::streamsize count) override
    {
        if (count != sizeof(uint32_t) || epptr() - pptr() < count)
            return std::streambuf::xsputn(bytes, count);
        std::memcpy(pptr(), bytes, sizeof(uint32_t));
        pbump(sizeof(uint32_t));
        return count;
    }

    int_type overflow(int_type byte) override
    {
        sync();
        return byte == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(byte));
    }

    buffer *target;
    std::array<char, 4096> chunk;
};

SPIRV::TranslatorOpts options_for(const translator_config &config)
{
    SPIRV::TranslatorOpts::ExtensionsStatusMap extensions;
#define EXT(name)                                                                                  \
    if (config.allows_extension(#name))                                                            \
        extensions[SPIRV::ExtensionID::name] = true;
#include <LLVMSPIRVLib/LLVMSPIRVExtensions.inc>
#undef EXT
    return {static_cast<SPIRV::VersionNumber>(config.max_version), extensions};
}

} // namespace

bool translator_write(LLVMModuleRef module, const translator_config *config, buffer *spirv,
                      buffer *error)
{
    buffer_stream bytes(spirv);
    std::ostream stream(&bytes);
    std::string message;
    const bool written =
        llvm::writeSpirv(llvm::unwrap(module), options_for(*config), stream, message);
    stream.flush();
    if (!written)
        buffer_append_text(error, message.c_str());
    return written;
}

bool translator_guesses_pointees(void)
{
    return LLVM_VERSION_MAJOR >= 16;
}

void translator_skip_verification(void)
{
    const llvm::StringRef name = "spirv-verify-regularize-passes";
    if (llvm::cl::Option *option = llvm::cl::getRegisteredOptions().lookup(name))
        option->addOccurrence(0, name, "false");
}
