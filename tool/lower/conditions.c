/* LLVM makes x += c ? y : 0 out of if (c) x += y, which suits machines with a conditional move. On
 * one without, a branch is needed anyway, and it may as well skip the sum. */
#include "tool/lower/optimise.h"

/* The arm of a select that leaves the other operand of `user` as it is, or 0. */
static unsigned idle_arm(Value select, Value user)
{
    LLVMOpcode opcode = opcode_of(user);
    gboolean commutes = opcode == LLVMAdd || opcode == LLVMOr || opcode == LLVMXor;
    if (bits_of(user) == 1 ||
        (!commutes && (opcode != LLVMSub || LLVMGetOperand(user, 1) != select)))
        return 0;
    return LLVMIsNull(LLVMGetOperand(select, 1))   ? 1
           : LLVMIsNull(LLVMGetOperand(select, 2)) ? 2
                                                   : 0;
}

static void absorb_user(LLVMBuilderRef builder, Value select)
{
    Value user = has_one_use(select) ? LLVMGetUser(LLVMGetFirstUse(select)) : NULL;
    unsigned idle = user ? idle_arm(select, user) : 0;
    if (!idle || LLVMGetInstructionParent(user) != LLVMGetInstructionParent(select))
        return;
    LLVMPositionBuilderBefore(builder, user);
    Value kept = LLVMGetOperand(user, LLVMGetOperand(user, 0) == select);
    Value changed =
        LLVMBuildBinOp(builder, opcode_of(user), kept, LLVMGetOperand(select, 3 - idle), "");
    LLVMReplaceAllUsesWith(user, LLVMBuildSelect(builder, LLVMGetOperand(select, 0),
                                                 idle == 1 ? kept : changed,
                                                 idle == 1 ? changed : kept, ""));
    LLVMInstructionEraseFromParent(user);
}

static Value as_select(LLVMBuilderRef builder, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if ((opcode != LLVMZExt && opcode != LLVMSExt) ||
        !LLVMIsAICmpInst(LLVMGetOperand(instruction, 0)))
        return LLVMIsASelectInst(instruction);
    LLVMTypeRef type = LLVMTypeOf(instruction);
    LLVMPositionBuilderBefore(builder, instruction);
    Value select =
        LLVMBuildSelect(builder, LLVMGetOperand(instruction, 0),
                        opcode == LLVMZExt ? LLVMConstInt(type, 1, FALSE) : LLVMConstAllOnes(type),
                        LLVMConstNull(type), "");
    LLVMReplaceAllUsesWith(instruction, select);
    return select;
}

/* What is left unused here is removed after translation. */
void restore_conditions(LLVMModuleRef module)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    EACH_FUNCTION (function, module) {
        EACH_INSTRUCTION (instruction, function) {
            Value select = as_select(builder, instruction);
            if (select)
                absorb_user(builder, select);
        }
    }
    LLVMDisposeBuilder(builder);
}
