# Turns one of SPIRV-Headers' JSON grammars into rows of INSTRUCTION(opcode, least words, operands).
# grammar.h explains the letters.

def letters:
    if . == "IdResultType" then "t"
    elif . == "IdResult" then "r"
    elif startswith("Id") then "i"
    elif . == "LiteralString" then "s"
    elif . == "MemoryAccess" then "m"
    elif . == "ImageOperands" then "l*i"
    elif . == "PairIdRefIdRef" then "i"
    elif . == "PairIdRefLiteralInteger" then "il"
    elif . == "PairLiteralIntegerIdRef" then "c"
    else "l"
    end;

# The parameters of a decoration or mode are ids exactly when the instruction's name says so.
def tail: if . == "OpDecorateId" or . == "OpExecutionModeId" then "*i" else "" end;

# Older grammars, such as that of 1.3.239, give OpAsmTargetINTEL a result type that it never had.
def mended:
    if .opname == "OpAsmTargetINTEL" then .operands |= map(select(.kind != "IdResultType"))
    else .
    end;

.instructions | unique_by(.opcode)[] | mended
| (.operands // []) as $operands
| ($operands | map(select(.quantifier == null)) | length + 1) as $least
| ($operands | map((if .quantifier == "*" then "*" else "" end) + (.kind | letters)) | join(""))
    as $letters
| "INSTRUCTION(\(.opcode), \($least), \"\($letters)\(.opname | tail)\")"
