/* Decodes the drawables, previews and info values of a node that has been checked. */
#include <math.h>

#include "slog2/node.h"

static const uint8_t *parts_of(const struct slog2_drawable *drawable)
{
    return drawable->info + drawable->info_size + 2;
}

static const uint8_t *end_of(const struct slog2_drawable *drawable)
{
    return parts_of(drawable) + (drawable->size - DRAWABLE_BASE_SIZE - drawable->info_size);
}

struct slog2_vertex slog2_vertex_at(const struct slog2_drawable *drawable, size_t index)
{
    return load_vertex(parts_of(drawable) + VERTEX_SIZE * index);
}

void load_composite(const struct slog2_file *file, const uint8_t *at,
                    struct slog2_drawable *composite)
{
    *composite = (struct slog2_drawable){
        .category = file_category(file, load_i32(at)),
        .info = at + 6,
        .info_size = (size_t)load_i16(at + 4),
    };
    composite->member_count = (size_t)load_i16(parts_of(composite) - 2);
    composite->size = DRAWABLE_BASE_SIZE + composite->info_size;
    for (size_t i = 0; i < composite->member_count; i++) {
        struct slog2_drawable member;
        load_primitive(file, at + composite->size, &member);
        composite->size += member.size;
    }
}

bool slog2_next_member(const struct slog2_file *file, const struct slog2_drawable *composite,
                       struct slog2_drawable *member)
{
    const uint8_t *at = member->info ? end_of(member) : parts_of(composite);
    if (composite->member_count == 0 || at == end_of(composite))
        return false;
    load_primitive(file, at, member);
    member->span = (struct slog2_span){member->first.time, member->first.time};
    for (size_t i = 1; i < member->vertex_count; i++) {
        double time = slog2_vertex_at(member, i).time;
        member->span.start = fmin(member->span.start, time);
        member->span.end = fmax(member->span.end, time);
    }
    return true;
}

bool slog2_next_value(const struct slog2_drawable *drawable, char specifier, size_t *position,
                      struct slog2_value *value)
{
    *value = (struct slog2_value){.specifier = specifier};
    if (drawable->info_size == 0) /* and so `info` may be NULL */
        return false;
    struct cursor c = cursor_over(drawable->info, drawable->info_size, 0);
    cursor_take(&c, *position);
    switch (specifier) {
    case 's':
        value->integer = cursor_i16(&c);
        value->text_size = value->integer > 0 ? (size_t)value->integer : 0;
        value->text = (const char *)cursor_take(&c, value->text_size);
        break;
    case 'h':
        value->integer = cursor_i16(&c);
        break;
    case 'd':
        value->integer = cursor_i32(&c);
        break;
    case 'x':
        value->integer = (uint32_t)cursor_i32(&c);
        break;
    case 'l':
    case 'X':
        value->integer = cursor_i64(&c);
        break;
    case 'e':
        value->real = cursor_f32(&c);
        break;
    case 'E':
        value->real = cursor_f64(&c);
        break;
    default:
        return false;
    }
    *position = (size_t)cursor_offset(&c);
    return !c.overrun;
}

static const uint8_t *tail_of(const struct slog2_preview *preview)
{
    return parts_of(&preview->outline) + VERTEX_SIZE * preview->outline.vertex_count;
}

void node_load_preview(const struct slog2_node *node, const struct entry *entry,
                       struct slog2_preview *preview)
{
    int revision = node->file->header.revision;
    node_load_drawable(node, entry, &preview->outline);
    const uint8_t *tail = tail_of(preview);
    preview->count = load_i64(tail + 16);
    preview->weight_count = 0;
    preview->outline.size += PREVIEW_TAIL_SIZE;
    if (revision >= REVISION_WITH_WEIGHTS) {
        preview->weight_count = (size_t)load_i32(tail + PREVIEW_TAIL_SIZE);
        preview->outline.size += 4 + preview->weight_count * weight_size(revision);
    }
}

struct slog2_weight slog2_weight_at(const struct slog2_file *file,
                                    const struct slog2_preview *preview, size_t index)
{
    int revision = file->header.revision;
    const uint8_t *at = tail_of(preview) + PREVIEW_TAIL_SIZE + 4 + index * weight_size(revision);
    return (struct slog2_weight){
        .category = load_category(file, at),
        .inclusive = load_f32(at + 4),
        .exclusive = load_f32(revision >= REVISION_WITH_EXCLUSIVE ? at + 8 : at + 4),
        .count = revision >= REVISION_WITH_COUNTS ? load_i64(at + 12) : 0,
    };
}

const struct slog2_node_head *slog2_node_head(const struct slog2_node *node)
{
    return &node->head;
}

size_t slog2_node_child_count(const struct slog2_node *node)
{
    return node->child_count;
}

const struct slog2_node_head *slog2_node_child(const struct slog2_node *node, size_t child)
{
    return &node->children[child].head;
}

size_t slog2_node_drawable_count(const struct slog2_node *node, enum slog2_list list)
{
    return node->drawables[list].count;
}

void slog2_node_drawable(const struct slog2_node *node, enum slog2_list list, size_t index,
                         struct slog2_drawable *drawable)
{
    node_load_drawable(node, &node->drawables[list].entries[index], drawable);
}

size_t slog2_node_preview_count(const struct slog2_node *node, size_t child, enum slog2_list list)
{
    return node->children[child].previews[list].count;
}

void slog2_node_preview(const struct slog2_node *node, size_t child, enum slog2_list list,
                        size_t index, struct slog2_preview *preview)
{
    node_load_preview(node, &node->children[child].previews[list].entries[index], preview);
}
