#include "tool/lower/flow.h"

static void node_free(gpointer data)
{
    Node *node = data;
    g_ptr_array_unref(node->sources);
    g_free(node);
}

static Node *visit(Flow *flow, LLVMBasicBlockRef block)
{
    Node *node = flow_node(flow, block);
    if (node)
        return node;
    node = g_new0(Node, 1);
    node->block = block;
    node->sources = g_ptr_array_new();
    g_hash_table_insert(flow->by_block, block, node);
    Value exit = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = LLVMGetNumSuccessors(exit); i-- > 0;)
        g_ptr_array_add(visit(flow, LLVMGetSuccessor(exit, i))->sources, node);
    g_ptr_array_insert(flow->nodes, 0, node);
    return node;
}

static Node *common_dominator(Node *a, Node *b)
{
    while (a != b) {
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* Cooper, Harvey and Kennedy's iteration. */
static gboolean improve_dominators(const Flow *flow)
{
    gboolean changed = FALSE;
    for (guint i = 1; i < flow->nodes->len; i++) {
        Node *node = flow->nodes->pdata[i], *best = NULL;
        for (guint j = 0; j < node->sources->len; j++) {
            Node *source = node->sources->pdata[j];
            if (source->dominator || source->order == 0)
                best = best ? common_dominator(best, source) : source;
        }
        changed |= best != node->dominator;
        node->dominator = best;
    }
    return changed;
}

Flow *flow_new(Value function)
{
    Flow *flow = g_new(Flow, 1);
    flow->nodes = g_ptr_array_new_with_free_func(node_free);
    flow->by_block = g_hash_table_new(NULL, NULL);
    visit(flow, LLVMGetEntryBasicBlock(function));
    for (guint i = 0; i < flow->nodes->len; i++)
        ((Node *)flow->nodes->pdata[i])->order = i;
    while (improve_dominators(flow))
        continue;
    return flow;
}

void flow_free(Flow *flow)
{
    g_ptr_array_unref(flow->nodes);
    g_hash_table_unref(flow->by_block);
    g_free(flow);
}

Node *flow_node(const Flow *flow, LLVMBasicBlockRef block)
{
    return g_hash_table_lookup(flow->by_block, block);
}

gboolean node_dominates(const Node *earlier, const Node *later)
{
    while (later && later->order > earlier->order)
        later = later->dominator;
    return later == earlier;
}
