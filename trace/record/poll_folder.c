#include "trace/record/poll_folder.h"

struct run_end {
    struct folder *folder;
    struct part_writer *part;
    int64_t calls;
    int taken;
};

/* A lone poll and a true fold are in the part already. */
static void rewrite_short_run(void *context, const struct polls *polls)
{
    struct run_end *end = context;
    if (end->calls == 1 || polls->calls > 1 || !end->folder->first)
        return;
    if (end->taken == 0)
        part_take_back(end->part, end->folder->first);
    part_add_state(end->part, end->folder->held_comms[end->taken++], polls->category, polls->start,
                   polls->end);
}

void folder_end(struct folder *folder, struct part_writer *part)
{
    struct run_end end = {folder, part, folder->run.all.calls, 0};
    poll_run_end(&folder->run, &(struct poll_sink){rewrite_short_run, &end});
}

static void put_first_poll(struct folder *folder, struct part_writer *part)
{
    const struct polls *poll = &folder->run.all;
    size_t fold_size = clog2_record_size(CLOG2_BARE) + clog2_record_size(CLOG2_CARGO);
    folder->first = part_make_room(part, fold_size) ? part->at : NULL;
    if (folder->first)
        part_add_state(part, folder->comm, poll->category, poll->start, poll->end);
}

static void put_fold(struct folder *folder, struct part_writer *part)
{
    const struct polls *fold = &folder->run.all;
    uint8_t cargo[CLOG2_CARGO_SIZE] = {0};
    fold_info(fold, cargo);
    part_take_back(part, folder->first);
    part_put_event(part, folder->comm, fold->start, folder->kind.fold_event, NULL);
    part_put_event(part, folder->comm, fold->end, folder->kind.fold_event + 1, cargo);
}

void folder_add(struct folder *folder, struct part_writer *part, const struct log_comm *comm,
                struct poll_kind kind, double start, double end)
{
    const struct polls *all = &folder->run.all;
    struct run_end earlier = {folder, part, all->calls, 0};
    poll_run_add(&folder->run, kind.event, part->thread, start, end,
                 &(struct poll_sink){rewrite_short_run, &earlier});
    if (all->calls < POLLING_CALLS)
        folder->held_comms[all->calls - 1] = comm;
    if (all->calls == 1) {
        folder->kind = kind;
        folder->comm = comm;
        put_first_poll(folder, part);
        return;
    }
    if (!folder->first)
        return;
    const struct log_comm *common = comm == folder->comm ? comm : recorder_world();
    if (all->calls == 2 || common != folder->comm) {
        folder->comm = common;
        put_fold(folder, part);
    } else {
        folder_revise(folder, part);
    }
}
