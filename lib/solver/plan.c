/* plan.c: groups sectors into layers, and layers into components. The sector list is already in
 * solving order, so both are runs of adjacent elements. */
#include "solver/plan.h"

#include "base/error.h"
#include "tables/state_table.h"

#include <stdlib.h>

static bool is_same_layer(mrs_sector first, mrs_sector second)
{
    return mrs_count_sector_men(first) == mrs_count_sector_men(second) &&
           first.mover_hand == second.mover_hand && first.other_hand == second.other_hand &&
           first.side == second.side && first.ban_plies == second.ban_plies;
}

/* The number of sectors to solve for `max_men`. Endgames come first in the sector list. */
static uint32_t count_planned_sectors(const mrs_sector_list *sectors, uint32_t max_men)
{
    for (uint32_t i = 0; max_men && i < sectors->count; i++) {
        mrs_sector sector = sectors->items[i];
        if (sector.ban_plies || sector.mover_hand || sector.other_hand ||
            mrs_count_sector_men(sector) > max_men)
            return i;
    }
    return sectors->count;
}

static void add_sector(const morris_rules *rules, mrs_layer *layer, mrs_sector sector)
{
    layer->sector_count++;
    layer->positions += mrs_count_sector_positions(layer, sector);
    layer->can_move |= mrs_can_sector_move(rules, sector);
    layer->can_pass |= mrs_can_sector_pass(rules, sector);
    /* Such a layer is only estimated, and its masks would overflow. */
    if (layer->men > MRS_MAX_TABLE_MEN)
        return;
    layer->material_mask |= 1U << sector.other_men;
    layer->flying_mask |= (uint32_t)mrs_can_sector_fly(rules, sector) << sector.other_men;
}

/* Fills plan->layers, and sets layer_indexes[i] to the layer of sector i. */
static void make_layers(const morris_tables *tables, mrs_plan *plan, uint32_t *layer_indexes)
{
    double occupancy_counts[MRS_MAX_POINTS + 1] = {};
    mrs_layer *layer = nullptr;
    for (uint32_t i = 0; i < plan->sector_count; i++) {
        mrs_sector sector = tables->sectors.items[i];
        unsigned men = mrs_count_sector_men(sector);
        if (occupancy_counts[men] == 0)
            occupancy_counts[men] = mrs_count_occupancies(&tables->manifest.group, men);
        if (!layer || !is_same_layer(layer->key, sector)) {
            layer = &plan->layers[plan->layer_count++];
            *layer = (mrs_layer){.key = sector,
                                 .first_sector = i,
                                 .men = men,
                                 .occupancy_count = occupancy_counts[men]};
        }
        add_sector(tables->rules, layer, sector);
        layer_indexes[i] = plan->layer_count - 1;
        plan->max_men = mrs_max(plan->max_men, men);
    }
    for (uint32_t i = 0; i < plan->layer_count; i++)
        plan->positions += plan->layers[i].positions;
}

/* Sets each layer's pointers to its successors. */
static void link_layers(const morris_tables *tables, mrs_plan *plan, const uint32_t *layer_indexes)
{
    const mrs_sector_list *sectors = &tables->sectors;
    for (uint32_t i = 0; i < plan->sector_count; i++) {
        mrs_layer *layer = &plan->layers[layer_indexes[i]];
        mrs_sector sector = sectors->items[i];
        mrs_sector after_removal = sector;
        after_removal.mover_men--;
        const struct {
            bool is_possible;
            mrs_sector sector;
            mrs_layer **link;
        } successors[] = {
            {mrs_can_sector_place(tables->rules, sector),
             mrs_get_next_sector(sectors, sector, true), &layer->after_placement},
            {layer->can_move || layer->can_pass, mrs_get_next_sector(sectors, sector, false),
             &layer->after_move},
            {sector.mover_men > 0, after_removal, &layer->after_removal},
        };
        for (size_t k = 0; k < MRS_COUNT_OF(successors); k++) {
            uint32_t index = mrs_find_sector(sectors, successors[k].sector);
            if (successors[k].is_possible && index < plan->sector_count)
                *successors[k].link = &plan->layers[layer_indexes[index]];
        }
    }
}

/* Two layers that can lead to each other are adjacent. */
static void make_components(mrs_plan *plan)
{
    for (uint32_t i = 0; i < plan->layer_count;) {
        mrs_layer *layer = &plan->layers[i];
        bool is_pair =
            i + 1 < plan->layer_count &&
            (layer->after_move == layer + 1 ||
             (layer[1].after_move == layer && layer[1].key.ban_plies == layer->key.ban_plies));
        const mrs_layer *last = layer + is_pair;
        plan->components[plan->component_count] =
            (mrs_layer_component){.layers = layer,
                                  .layer_count = is_pair ? 2 : 1,
                                  .first_sector = layer->first_sector,
                                  .end_sector = last->first_sector + last->sector_count,
                                  .is_cyclic = is_pair || layer->after_move == layer};
        for (uint32_t end = i + (is_pair ? 2 : 1); i < end; i++)
            plan->layers[i].component_index = plan->component_count;
        plan->component_count++;
    }
}

morris_status mrs_make_plan(const morris_tables *tables, uint32_t max_men, mrs_plan *plan,
                            morris_error **error)
{
    mrs_destroy_plan(plan);
    *plan = (mrs_plan){.sector_count = count_planned_sectors(&tables->sectors, max_men)};
    size_t capacity = plan->sector_count + 1;
    plan->layers = calloc(capacity, sizeof *plan->layers);
    plan->components = calloc(capacity, sizeof *plan->components);
    uint32_t *layer_indexes = calloc(capacity, sizeof *layer_indexes);
    bool is_allocated = plan->layers && plan->components && layer_indexes;
    if (is_allocated) {
        make_layers(tables, plan, layer_indexes);
        link_layers(tables, plan, layer_indexes);
        make_components(plan);
    }
    free(layer_indexes);
    return is_allocated ? MORRIS_OK : mrs_fail_memory(error);
}

void mrs_destroy_plan(mrs_plan *plan)
{
    free(plan->layers);
    free(plan->components);
}

bool mrs_is_component_solved(const morris_tables *tables, const mrs_layer_component *component)
{
    for (uint32_t sector = component->first_sector; sector < component->end_sector; sector++)
        if (!mrs_get_sector_file(tables, sector))
            return false;
    const mrs_state_table *states = atomic_load(&tables->lazy->stored_states);
    return !mrs_has_state_file(tables->rules) ||
           (states && states->covered_sector_count >= component->end_sector);
}

unsigned mrs_list_dependencies(const morris_rules *rules, const mrs_layer_component *component,
                               const mrs_layer *dependencies[static MRS_MAX_DEPENDENCIES])
{
    unsigned count = 0;
    for (unsigned i = 0; i < 2 * component->layer_count; i++) {
        const mrs_layer *layer = &component->layers[i / 2];
        bool placing = i % 2;
        unsigned max_removals =
            placing || layer->can_move ? mrs_get_max_line_removals(rules, placing) : 0;
        const mrs_layer *successor = placing ? layer->after_placement : layer->after_move;
        for (unsigned removed = 0; successor && removed <= max_removals;
             removed++, successor = successor->after_removal)
            if (successor->component_index != layer->component_index)
                dependencies[count++] = successor;
    }
    return count;
}

bool mrs_can_lack_removable_man(const morris_rules *rules, const mrs_layer *layer)
{
    return mrs_do_lines_always_protect(rules) || layer->key.mover_men == 0;
}
