// Says how a NaN or an infinity was made, and what would have prevented it.
#include "sim/observe/hazards/origins.h"

#include <math.h>

static bool converts(const sim_op *op) {
    return op->kind == SIM_OP_COMPUTE &&
           (op->number == SpvOpQuantizeToF16 || ls_sim_operation(op->number)->converts);
}

// The decoder makes normalize() a square root and then divisions, all of one instruction.
bool ls_sim_normalizes(const sim_op *op) {
    if (op->kind != SIM_OP_COMPUTE || op->number != SpvOpFDiv)
        return false;
    for (const sim_op *before = op;
         before->kind == SIM_OP_COMPUTE && before->ordinal == op->ordinal; before--)
        if (before->number == SIM_GLSL(Sqrt))
            return true;
    return false;
}

static sim_advice advise_on_nan(const sim_origin *origin, uint32_t opcode) {
    if (opcode == SpvOpFDiv && origin->operands[1] == 0)
        return (sim_advice){"0 / 0 has no value, and nor has any arithmetic that follows from it",
                            "test the divisor first, as for a sum or a count of no elements"};
    if (opcode == SpvOpFAdd || opcode == SpvOpFSub || !opcode)
        return (sim_advice){
            "infinities do not cancel: their difference has no value",
            "treat the infinite case apart, or start from a large finite number, as "
            "for a maximum over elements that are all masked"};
    if (opcode == SpvOpFMul || opcode == SIM_GLSL(Fma) || opcode == SIM_GLSL(FMix))
        return (sim_advice){"0 times an infinity has no value, so a weight of 0 does not mask one",
                            "choose with `?:` or an `if`, instead of multiplying"};
    return (sim_advice){"this has no value for an infinite operand",
                        "test for it with isinf() first"};
}

static sim_advice advise(const sim_origin *origin) {
    const sim_op *op = origin->op;
    uint32_t opcode = op->kind == SIM_OP_COMPUTE ? op->number : 0;
    if (ls_sim_normalizes(op) && origin->operands[1] == 0)
        return (sim_advice){"a vector of length 0 has no direction",
                            "test the length first, and choose a direction for that case"};
    if (origin->is_nan)
        return advise_on_nan(origin, opcode);
    if (opcode == SpvOpFDiv && origin->operands[1] == 0)
        return (sim_advice){"a float divided by 0 is infinite",
                            "test the divisor first, or keep it from 0 with max(x, tiny)"};
    if (opcode == SIM_GLSL(Exp) || opcode == SIM_GLSL(Exp2) || opcode == SIM_GLSL(Sinh) ||
        opcode == SIM_GLSL(Cosh))
        return (sim_advice){op->width == SIM_16   ? "a half overflows past about exp(11)"
                            : op->width == SIM_64 ? "a double overflows past about exp(709)"
                                                  : "a float overflows past about exp(88)",
                            "clamp the argument; in a ratio of exponentials, such as a softmax, "
                            "subtract the greatest argument from all of them"};
    if (op->width == SIM_16 || opcode == SpvOpQuantizeToF16)
        return (sim_advice){"a half holds no more than 65504",
                            converts(op) ? "clamp or scale the value before converting it"
                                         : "compute in 32 bits, and convert only the result"};
    return (sim_advice){op->width == SIM_64 ? "a double holds no more than about 1.8e308"
                                            : "a float holds no more than about 3.4e38",
                        "scale the operands down first; if they grow at every step, see why"};
}

const char *ls_sim_spelling(const sim_op *op) {
    static const struct {
        uint32_t opcode;
        const char *spelling;
    } plain[] = {
        {SpvOpFAdd, "$ + $"},
        {SpvOpFSub, "$ - $"},
        {SpvOpFMul, "$ * $"},
        {SpvOpFDiv, "$ / $"},
        {SIM_GLSL(Fma), "fma($, $, $)"},
        {SIM_GLSL(FMix), "mix($, $, $)"},
        {SIM_GLSL(Fract), "fract($)"},
        {SIM_GLSL(Sin), "sin($)"},
        {SIM_GLSL(Cos), "cos($)"},
        {SIM_GLSL(Tan), "tan($)"},
        {SIM_GLSL(Sinh), "sinh($)"},
        {SIM_GLSL(Cosh), "cosh($)"},
        {SIM_GLSL(Exp), "exp($)"},
        {SIM_GLSL(Exp2), "exp2($)"},
        {SIM_GLSL(Degrees), "degrees($)"},
    };
    for (size_t i = 0; i < LS_COUNT(plain); i++)
        if (plain[i].opcode == op->number)
            return plain[i].spelling;
    if (converts(op))
        return op->number == SpvOpFConvert && op->width == SIM_32 ? "$ as a float" : "$ as a half";
    return ls_sim_rule(op->number) ? ls_sim_rule(op->number)->spelling : "a function of $";
}

static ls_digits name_operand(double value) {
    return ls_number_format((double)(float)value == value ? LS_F32 : LS_F64, ls_real(value));
}

static void say_operation(const sim_origin *origin, sim_hazard *hazard) {
    const sim_op *op = origin->op;
    const double *operand = origin->operands;
    if (op->kind == SIM_OP_SUBGROUP) {
        SIM_SAY(hazard, "a sum or a product over its subgroup");
        return;
    }
    for (const char *c = ls_sim_spelling(op); *c; c++)
        if (*c == '$')
            SIM_SAY(hazard, "%s", name_operand(*operand++).text);
        else
            SIM_SAY(hazard, "%c", *c);
    if (ls_sim_normalizes(op))
        SIM_SAY(hazard, " in normalize()");
}

void ls_sim_tell_origin(const sim_origins *origins, uint32_t origin, sim_hazard *hazard) {
    const sim_origin *first = ls_sim_first_origin(origins, origin);
    const sim_origin *last = &origins->made.items[origin - 1];
    SIM_SAY(hazard, "%s computes ", ls_sim_name_invocation(origins->m, first->who).text);
    say_operation(first, hazard);
    SIM_SAY(hazard, ", which is %s", first->is_nan ? "NaN" : "infinite");
    if (last != first) {
        SIM_SAY(hazard, "; on %s, ",
                ls_sim_name_line(origins->m, last->op->line, first->op->line).text);
        say_operation(last, hazard);
        SIM_SAY(hazard, " makes that a NaN");
    }
    sim_advice given = advise(first);
    hazard->why = given.why;
    hazard->cure = given.cure;
}
