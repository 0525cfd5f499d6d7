// The host's structs are in shared_virtual_memory.hpp.
typedef struct Node {
  global const struct Node* next;
  int value;
} Node;

typedef struct {
  global const Node* first;
  int result;
} List;

// The result depends on the values' order, and on the macro START.
kernel void walk(global List* lists) {
  global List* list = &lists[get_global_id(0)];
  int result = START;
  for (global const Node* node = list->first; node != 0; node = node->next)
    result = (3 * result + node->value) % 10007;
  list->result = result;
}
