/* The text of --help. */
#include "command.h"

#include <stdio.h>

static const char *const SECTIONS[] = {
    "Usage: ocfe-compile [flags] FILE... [-- BUILD-OPTIONS]\n"
    "\n"
    "Compiles OpenCL C to SPIR-V. A FILE that ends in .spv is an input to the linker,\n"
    "- is standard input, .clcpp is C++ for OpenCL, and any other is OpenCL C.\n"
    "Several sources are linked if there is -o; otherwise NAME.cl becomes NAME.spv.\n",

    "Output:\n"
    "  -o FILE                  write to FILE; - is standard output\n"
    "  -c                       make an object for linking later\n"
    "  -create-library          link into a library\n"
    "  -S                       write SPIR-V assembly\n"
    "  -E                       only preprocess\n"
    "  -fsyntax-only            only check the source; with --device, its limits too\n"
    "  --c-array=NAME           write a C header that holds the module as the array NAME\n"
    "  --specialize=ID=VALUE    give a specialisation constant a new value\n"
    "  --strip                  leave out what only a debugger needs\n"
    "  -MD, -MF FILE            also write dependencies; -MMD, -MT and -MP work too\n"
    "  --dependency-style=make|cmake  the tool that reads them\n"
    "  --reflect=FILE           also describe the module and what it needs, as JSON\n"
    "  --spirv-version=X.Y      use no later version of SPIR-V\n"
    "  --validate               check the output against SPIR-V's rules and the device's\n",

    "OpenCL build options:\n"
    "  -D NAME[=VALUE], -U NAME, -I DIR, -include FILE, -cl-std=CLX.Y|CLC++|CLC++2021,\n"
    "  -cl-*, -g, -fdebug-prefix-map=OLD=NEW, -w, -Werror, -WNAME\n",

    "Device:\n"
    "  --device=NAME|FILE       generic (default), opencl-1.2, opencl-2.0, opencl-3.0,\n"
    "                           opencl-3.1, live[:N] (an installed device), or a file;\n"
    "                           with -fsyntax-only, give it once for each device to check\n"
    "  --ext=+A,-B              add or remove extensions and features\n"
    "  --prelude=FILE           the driver's own header, which is read before each source\n"
    "  --print-device           print the device as a file that --device reads\n"
    "  --list-extensions        print the table of extensions\n"
    "  --pragmas=optional|strict  whether extensions must be enabled before use\n",

    "Running:\n"
    "  -j N                     compile N files at a time\n"
    "  --diagnostics=text|json  the form of messages, which go to standard error\n"
    "  --color=auto|always|never\n"
    "  --cache-dir=DIR          reuse results (default: $OCFE_CACHE_DIR, else no cache)\n"
    "  --cache-size=SIZE        bound the cache (default 256M)\n"
    "  --timeout=SECONDS        limit the time for each file (default 30)\n"
    "  --max-source=SIZE        limit each source and header (default 64M)\n"
    "  --max-memory=SIZE        limit the memory of each compiler process (default 2G)\n"
    "  --no-filesystem          let the source read no other file\n"
    "  --in-process             start no compiler process; no time or memory limit\n"
    "  --worker-dir=DIR         where ocfe-worker is\n"
    "  -h, --help, --version\n",

    "As the OpenCL conformance suite's offline compiler:\n"
    "  --source=FILE --output=FILE --mode=spir-v|binary --cl-device-info=FILE\n",

    "Exit status: 0 success; 1 errors in the source or the link; 2 bad usage or\n"
    "options; 3 a limit or an internal fault.\n",
};

void print_help(void)
{
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        printf("%s%s", i ? "\n" : "", SECTIONS[i]);
}
