#include "tool/lower/translate.h"

/* A pointer as loads and stores use it: base + index + offset. */
typedef struct {
    Operand base;
    Wide index; /* one byte or two */
    int offset;
    gint64 reach; /* the most that the index can be; 65535 or more if it may be negative */
} Address;

Wide reserve_local(Translator *translator, Value alloca)
{
    Code *code = &translator->function->code;
    Operand address = {OPERAND_LOCAL, BYTE_BOTH, 2, (int)code->local_size, NULL};
    guint64 size = LLVMABISizeOfType(translator->symbols->layout, LLVMGetAllocatedType(alloca)) *
                   LLVMConstIntGetZExtValue(LLVMGetOperand(alloca, 0));
    if (size + code->local_size > G_MAXINT16)
        refuse(translator, "the locals of this function take more RAM than a console has; make "
                           "them smaller");
    else
        code->local_size += size;
    return wide_of(address);
}

static Operand word_of(Translator *translator, Value value)
{
    Wide whole = value_of(translator, value);
    return wide_piece(translator->builder, &whole, 0);
}

/* Takes a constant out of an index, so that a[i + 1] shares its work with a[i]. */
static void add_step(Translator *translator, Address *address, Step step)
{
    address->offset = (gint16)(address->offset + step.offset);
    if (!step.index)
        return;
    if (LLVMIsAInstruction(step.index) && opcode_of(step.index) == LLVMAdd &&
        bits_of(step.index) >= 16 && LLVMIsAConstantInt(LLVMGetOperand(step.index, 1))) {
        gint16 added = (gint16)LLVMConstIntGetSExtValue(LLVMGetOperand(step.index, 1));
        add_step(translator, address, (Step){added * step.scale, step.scale, LLVMGetOperand(step.index, 0)});
        return;
    }
    Builder *builder = translator->builder;
    gboolean is_signed;
    Wide index = shortest_signed(translator, step.index, &is_signed);
    gint64 reach = G_MAXUINT16;
    if (bits_of(step.index) <= 32 && !is_signed)
        reach = step.scale * range_as(bounds_at(translator->bounds, step.index, builder->node),
                                      bits_of(step.index), FALSE).high;
    int size = reach < 256 ? 1 : 2;
    index = wide_extend(builder, &index, size, is_signed);
    Wide scale = wide_constant(size, step.scale), term = multiply(translator, &index, &scale);
    term = wide_slice(&term, 0, 2);

    address->reach += reach;
    size = address->reach < 256 ? 1 : 2;
    Wide old = wide_slice(&address->index, 0, size);
    term = wide_slice(&term, 0, size);
    address->index = wide_sum(builder, OP_ADD, &old, &term);
}

static Address address_of(Translator *translator, Value pointer)
{
    pointer = without_casts(pointer);
    const Address *known = g_hash_table_lookup(translator->addresses, pointer);
    if (known)
        return *known;
    if (opcode_of(pointer) != LLVMGetElementPtr)
        return (Address){word_of(translator, pointer), wide_constant(1, 0), 0, 0};

    Address address = address_of(translator, LLVMGetOperand(pointer, 0));
    g_autoptr(GArray) steps = steps_of(translator->symbols->layout, pointer);
    for (guint i = 0; i < steps->len; i++)
        add_step(translator, &address, g_array_index(steps, Step, i));
    address.index.size = wide_significant(&address.index);
    return address;
}

static Operand index_word(Builder *builder, const Address *address)
{
    Wide index = wide_slice(&address->index, 0, 2);
    return wide_piece(builder, &index, 0);
}

Wide offset_pointer(Translator *translator, Value pointer)
{
    Builder *builder = translator->builder;
    Address address = address_of(translator, pointer);
    if (LLVMIsAInstruction(pointer))
        g_hash_table_insert(translator->addresses, pointer, g_memdup2(&address, sizeof address));
    Operand index = index_word(builder, &address), offset = operand_constant(2, address.offset);
    if (address.base.kind != OPERAND_VARIABLE)
        return wide_of(build(builder, OP_ADD, build(builder, OP_ADD, address.base, offset), index));
    return wide_of(build(builder, OP_ADD, build(builder, OP_ADD, address.base, index), offset));
}

static gboolean is_small_object(const Translator *translator, Value pointer)
{
    Value object = object_of(pointer);
    LLVMTypeRef type = LLVMIsAGlobalVariable(object) ? LLVMGlobalGetValueType(object)
                       : LLVMIsAAllocaInst(object)   ? LLVMGetAllocatedType(object)
                                                     : NULL;
    /* An undefined struct may end in an array of any length. */
    if (!type || !LLVMTypeIsSized(type) ||
        (LLVMIsAGlobalVariable(object) && LLVMIsDeclaration(object) &&
         LLVMGetTypeKind(type) != LLVMArrayTypeKind))
        return FALSE;
    guint64 size = LLVMABISizeOfType(translator->symbols->layout, type);
    return size > 0 && size <= 256;
}

/* A load or store of the first byte at `pointer`, lacking only its operation and value. */
static Instruction access_to(Translator *translator, Value pointer, int size, gboolean is_volatile)
{
    Builder *builder = translator->builder;
    Address address = address_of(translator, pointer);
    Instruction access = {.a = address.base, .offset = address.offset, .is_volatile = is_volatile};
    if (address.index.size == 1 && operand_is(address.index.bytes[0], 0))
        return access;
    if (address.base.kind == OPERAND_VARIABLE) {
        if (address.index.size == 1 && size == 1 && address.offset == 0)
            access.b = address.index.bytes[0];
        else
            access.a = build(builder, OP_ADD, address.base, index_word(builder, &address));
    } else if (address.index.size == 1) {
        access.b = address.index.bytes[0];
    } else if (is_small_object(translator, pointer)) {
        /* Whatever the index is, the sum is inside the object. */
        access.b = address.index.bytes[0];
        if (address.reach >= G_MAXUINT16 || address.offset < 0) {
            access.b = build(builder, OP_ADD, access.b, operand_constant(1, address.offset));
            access.offset = 0;
        }
    } else {
        access.b = index_word(builder, &address);
    }
    return access;
}

static void build_access(Builder *builder, Instruction access, int start)
{
    access.offset += start;
    if (access.a.kind != OPERAND_VARIABLE) {
        access.a = operand_plus(access.a, access.offset);
        access.offset = 0;
    }
    build_instruction(builder, access);
}

Wide load(Translator *translator, Value pointer, int size, gboolean is_volatile)
{
    Instruction access = access_to(translator, pointer, size, is_volatile);
    Wide result = wide_variables(translator->builder, size);
    access.operation = OP_LOAD;
    for (int i = 0; i < size; i += 2) {
        access.result = wide_piece(translator->builder, &result, i);
        build_access(translator->builder, access, i);
    }
    return result;
}

void store(Translator *translator, Value pointer, const Wide *value, gboolean is_volatile)
{
    Instruction access = access_to(translator, pointer, value->size, is_volatile);
    access.operation = OP_STORE;
    for (int i = 0; i < value->size; i += access.c.width) {
        gboolean is_word = i + 1 < value->size && is_one_word(value->bytes[i], value->bytes[i + 1]);
        access.c = is_word ? wide_piece(translator->builder, value, i) : value->bytes[i];
        build_access(translator->builder, access, i);
    }
}

void copy_memory(Translator *translator, Value call)
{
    Value target = LLVMGetOperand(call, 0), source = LLVMGetOperand(call, 1);
    Value length = LLVMGetOperand(call, 2);
    gboolean fills = calls_intrinsic(call, "llvm.memset");
    if (!is_short_copy(call)) {
        Wide count = value_of(translator, length);
        Wide arguments[] = {value_of(translator, target), value_of(translator, source),
                            wide_slice(&count, 0, 2)};
        call_runtime(translator, fills ? "fill" : calls_intrinsic(call, "llvm.memcpy") ? "copy" : "move",
                     arguments, 3);
        return;
    }
    int size = (int)LLVMConstIntGetZExtValue(length);
    gboolean is_volatile = !LLVMIsNull(LLVMGetOperand(call, 3));
    Wide bytes = fills ? value_of(translator, source) : load(translator, source, size, is_volatile);
    while (bytes.size < size)
        wide_append(&bytes, bytes.bytes[0]);
    bytes.size = size;
    store(translator, target, &bytes, is_volatile);
}
