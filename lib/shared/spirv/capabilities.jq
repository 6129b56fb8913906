# Turns SPIRV-Headers' core grammar into rows of CAPABILITY(number, name). Of several names for one
# number, the first is kept.
.operand_kinds[] | select(.kind == "Capability") | .enumerants | unique_by(.value)[]
| "CAPABILITY(\(.value), \"\(.enumerant)\")"
