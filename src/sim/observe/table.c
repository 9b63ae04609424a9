#include "sim/observe/table.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

// An entry is its key, with 1 added to the address so that zeros are none, and then its value.
static size_t entry_size(const sim_table *table) {
    return sizeof(sim_key) + ls_round_up(table->value_size, sizeof(uint64_t));
}

static sim_key *probe(const sim_table *table, sim_key key) {
    for (size_t at = ls_random_bits(key.address, key.owner);; at++) {
        sim_key *entry =
            (void *)(table->entries + (at & (table->capacity - 1)) * entry_size(table));
        if (!entry->address || (entry->address == key.address && entry->owner == key.owner))
            return entry;
    }
}

void *ls_sim_table_find(const sim_table *table, sim_key key) {
    key.address++;
    sim_key *entry = table->count ? probe(table, key) : NULL;
    return entry && entry->address ? entry + 1 : NULL;
}

void *ls_sim_table_at(const sim_table *table, size_t place, uint64_t *owner) {
    sim_key *entry = (void *)(table->entries + place * entry_size(table));
    *owner = entry->owner;
    return entry->address ? entry + 1 : NULL;
}

static bool grow(sim_table *table) {
    size_t size = entry_size(table);
    sim_table grown = {table->value_size, table->count, LS_MAX(2 * table->capacity, 64)};
    grown.entries = calloc(grown.capacity, size);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const sim_key *entry = (void *)(table->entries + i * size);
        if (entry->address)
            memcpy(probe(&grown, *entry), entry, size);
    }
    free(table->entries);
    table->entries = grown.entries;
    table->capacity = grown.capacity;
    return true;
}

void *ls_sim_table_insert(sim_table *table, sim_key key, sim_machine *m) {
    if (2 * table->count >= table->capacity && !SIM_HAD_MEMORY(m, grow(table)))
        return NULL;
    key.address++;
    sim_key *entry = probe(table, key);
    table->count += !entry->address;
    *entry = key;
    return entry + 1;
}
