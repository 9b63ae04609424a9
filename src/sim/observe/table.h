// A hash table from two numbers, such as an address and its owner, to a value of any one size.
#pragma once

#include "sim/machine/machine.h"

typedef struct sim_key {
    uint64_t address, owner;
} sim_key;

// Set `value_size`, and zero the rest. `free(table.entries)` ends it.
typedef struct sim_table {
    size_t value_size, count, capacity;
    char *entries;
} sim_table;

// Each result is valid until the next insertion. The first is NULL if the key is absent. The second
// then adds zeros, and is NULL if the machine ran out of memory.
void *ls_sim_table_find(const sim_table *table, sim_key key);
void *ls_sim_table_insert(sim_table *table, sim_key key, sim_machine *m);

// The value in one of its `capacity` places, and whose it is. NULL if the place is empty.
void *ls_sim_table_at(const sim_table *table, size_t place, uint64_t *owner);
