#include "trace/etl/losses.h"

#include "common/memory.h"

void etl_losses_add(struct etl_losses *losses, const struct etl_buffer *buffer)
{
    losses->is_cut |= buffer->is_cut;
    if (!etl_buffer_is_damaged(buffer))
        return;
    int64_t place = etl_buffer_place(buffer, buffer->next);
    if (losses->damaged_buffers++ == 0 || place < losses->first_damage)
        losses->first_damage = place;
}

void etl_losses_remark(const struct etl_losses *losses, struct remarks *remarks)
{
    const struct {
        const char *text;
        int64_t count;
    } all[] = {
        {"Events that Windows lost while tracing", losses->events},
        {"Buffers that Windows lost while tracing", losses->buffers},
        {"Damaged buffers, skipped wholly or in part", losses->damaged_buffers},
        {"Buffers that a file's header counts and the file lacks", losses->missing_buffers},
        {"Records out of the order of time", losses->late_records},
        {REMARK_CUT_SHORT, losses->is_cut},
        {"Circular files whose beginning is overwritten", losses->has_wrapped},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        remark(remarks, all[i].text, all[i].count);
}
