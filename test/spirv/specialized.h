/* A module with a specialisation constant of each kind. Its kernel stores them as integers. */
#ifndef OCFE_TEST_SPIRV_SPECIALIZED_H
#define OCFE_TEST_SPIRV_SPECIALIZED_H

#include "assemble.h"

static const char SPECIALIZED[] =
    PREAMBLE "OpEntryPoint Kernel %k \"k\" OpExecutionMode %k VecTypeHint 262149 "
             "OpName %count \"count\" OpName %p \"out\" "
             "OpDecorate %flag SpecId 30 OpDecorate %count SpecId 10 OpDecorate %scale SpecId 20 "
             "OpDecorate %big SpecId 40 " COMMON_TYPES "%bool = OpTypeBool "
             "%int4 = OpTypeVector %int 4 %pint4 = OpTypePointer CrossWorkgroup %int4 "
             "%flag = OpSpecConstantFalse %bool %count = OpSpecConstant %int 5 "
             "%scale = OpSpecConstant %float 1 %big = OpSpecConstant %long 4294967296 "
             "%zero = OpConstant %int 0 %one = OpConstant %int 1 %shift = OpConstant %long 32 "
             "%type = OpTypeFunction %void %pint "
             "%k = OpFunction %void None %type %p = OpFunctionParameter %pint %l = OpLabel "
             "%a = OpConvertFToS %int %scale %b = OpSelect %int %flag %one %zero "
             "%high = OpShiftRightLogical %long %big %shift %c = OpUConvert %int %high "
             "%all = OpCompositeConstruct %int4 %count %a %b %c %q = OpBitcast %pint4 %p "
             "OpStore %q %all Aligned 4 OpReturn OpFunctionEnd";

#endif
