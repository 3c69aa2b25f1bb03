/* The shape of an LLVM function: the order in which its blocks can run, and their dominators. */
#pragma once

#include "tool/lower/llvm.h"

typedef struct Node {
    LLVMBasicBlockRef block;
    guint order;            /* its index in the flow's nodes */
    struct Node *dominator; /* the nearest block that always runs before it; NULL for the entry */
    GPtrArray *sources;     /* of Node: one for each edge that leads here */
} Node;

typedef struct {
    GPtrArray *nodes;     /* the reachable blocks, each after its dominator */
    GHashTable *by_block; /* LLVM block to Node */
} Flow;

Flow *flow_new(Value function);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

/* NULL for a block that cannot be reached. */
Node *flow_node(const Flow *flow, LLVMBasicBlockRef block);

gboolean node_dominates(const Node *earlier, const Node *later);
