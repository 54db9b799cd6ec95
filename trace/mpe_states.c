#include "trace/mpe_states.h"

#include <string.h>
#include <strings.h>

#include "common/memory.h"

struct named_color {
    const char *name, *color;
};

enum { STATE_ALLTOALL = 3, STATE_ALLTOALLV = 4 };

// clang-format off
static const struct named_color states[MPE_STATE_COUNT] = {
    [0] = {"MPI_Allgather", "purple3"}, {"MPI_Allgatherv", "purple3"}, {"MPI_Allreduce", "purple"},
    {"MPI_Alltoall", "DarkViolet"}, {"MPI_Alltoallv", "DarkViolet"}, {"MPI_Barrier", "yellow"},
    {"MPI_Bcast", "cyan"}, {"MPI_Gather", "white"}, {"MPI_Gatherv", "white"},
    {"MPI_Op_create", "white"}, {"MPI_Op_free", "white"}, {"MPI_Reduce_scatter", "white"},
    {"MPI_Reduce", "MediumPurple"}, {"MPI_Scan", "white"}, {"MPI_Scatter", "orchid"},
    {"MPI_Scatterv", "orchid"}, {"MPI_Attr_delete", "white"}, {"MPI_Attr_get", "white"},
    {"MPI_Attr_put", "white"}, {"MPI_Comm_compare", "white"},
    [20] = {"MPI_Comm_create", "DarkOliveGreen1"}, {"MPI_Comm_dup", "OliveDrab1"},
    {"MPI_Comm_free", "LightSeaGreen"}, {"MPI_Comm_group", "white"}, {"MPI_Comm_rank", "white"},
    {"MPI_Comm_remote_group", "white"}, {"MPI_Comm_remote_size", "white"},
    {"MPI_Comm_size", "white"}, {"MPI_Comm_split", "DarkOliveGreen2"},
    {"MPI_Comm_test_inter", "white"}, {"MPI_Group_compare", "white"},
    {"MPI_Group_difference", "white"}, {"MPI_Group_excl", "white"}, {"MPI_Group_free", "white"},
    {"MPI_Group_incl", "white"}, {"MPI_Group_intersection", "white"}, {"MPI_Group_rank", "white"},
    {"MPI_Group_range_excl", "white"}, {"MPI_Group_range_incl", "white"},
    {"MPI_Group_size", "white"},
    [40] = {"MPI_Group_translate_ranks", "white"}, {"MPI_Group_union", "white"},
    {"MPI_Intercomm_create", "DarkOliveGreen4"}, {"MPI_Intercomm_merge", "DarkOliveGreen3"},
    {"MPI_Keyval_create", "white"}, {"MPI_Keyval_free", "white"}, {"MPI_Abort", "white"},
    {"MPI_Error_class", "white"}, {"MPI_Errhandler_create", "white"},
    {"MPI_Errhandler_free", "white"}, {"MPI_Errhandler_get", "white"},
    {"MPI_Error_string", "white"}, {"MPI_Errhandler_set", "white"},
    {"MPI_Get_processor_name", "white"}, {"MPI_Initialized", "white"}, {"MPI_Wtick", "white"},
    {"MPI_Wtime", "white"}, {"MPI_Address", "white"}, {"MPI_Bsend", "SlateBlue"},
    {"MPI_Bsend_init", "white"},
    [60] = {"MPI_Buffer_attach", "white"}, {"MPI_Buffer_detach", "white"}, {"MPI_Cancel", "white"},
    {"MPI_Request_free", "white"}, {"MPI_Recv_init", "white"}, {"MPI_Send_init", "white"},
    {"MPI_Get_elements", "white"}, {"MPI_Get_count", "white"}, {"MPI_Ibsend", "white"},
    {"MPI_Iprobe", "LavenderBlush"}, {"MPI_Irecv", "PaleGreen"}, {"MPI_Irsend", "LightSkyBlue"},
    {"MPI_Isend", "SkyBlue"}, {"MPI_Issend", "LightSteelBlue"}, {"MPI_Pack", "white"},
    {"MPI_Pack_size", "white"}, {"MPI_Probe", "lavender"}, {"MPI_Recv", "green"},
    {"MPI_Rsend", "DeepSkyBlue"}, {"MPI_Rsend_init", "white"},
    [80] = {"MPI_Send", "blue"}, {"MPI_Sendrecv", "SeaGreen"},
    {"MPI_Sendrecv_replace", "SeaGreen1"}, {"MPI_Ssend", "DeepSkyBlue"},
    {"MPI_Ssend_init", "white"}, {"MPI_Start", "white"}, {"MPI_Startall", "white"},
    {"MPI_Test", "orange"}, {"MPI_Testall", "orange1"}, {"MPI_Testany", "orange3"},
    {"MPI_Test_cancelled", "white"}, {"MPI_Testsome", "orange4"}, {"MPI_Type_commit", "white"},
    {"MPI_Type_contiguous", "white"}, {"MPI_Type_extent", "white"}, {"MPI_Type_free", "white"},
    {"MPI_Type_hindexed", "white"}, {"MPI_Type_hvector", "white"}, {"MPI_Type_indexed", "white"},
    {"MPI_Type_lb", "white"},
    [100] = {"MPI_Type_size", "white"}, {"MPI_Type_struct", "white"}, {"MPI_Type_ub", "white"},
    {"MPI_Type_vector", "white"}, {"MPI_Unpack", "white"}, {"MPI_Wait", "red"},
    {"MPI_Waitall", "OrangeRed"}, {"MPI_Waitany", "coral"}, {"MPI_Waitsome", "IndianRed"},
    {"MPI_Cart_coords", "white"}, {"MPI_Cart_create", "DarkOliveGreen1"}, {"MPI_Cart_get", "white"},
    {"MPI_Cart_map", "white"}, {"MPI_Cart_shift", "white"}, {"MPI_Cartdim_get", "white"},
    {"MPI_Dims_create", "white"}, {"MPI_Graph_create", "DarkOliveGreen3"},
    {"MPI_Graph_get", "white"}, {"MPI_Graph_map", "white"}, {"MPI_Graph_neighbors", "white"},
    [120] = {"MPI_Graph_neighbors_count", "white"}, {"MPI_Graphdims_get", "white"},
    {"MPI_Topo_test", "white"}, {"MPI_Recv_idle", "SeaGreen1"}, {"MPI_Cart_rank", "white"},
    {"MPI_Cart_sub", "DarkOliveGreen2"},
    [128] = {"MPI_File_open", "HotPink"}, {"MPI_File_close", "pink"}, {"MPI_File_delete", "orchid"},
    {"MPI_File_set_size", "DarkOrchid"}, {"MPI_File_preallocate", "brown"},
    {"MPI_File_get_size", "MediumOrchid"}, {"MPI_File_get_group", "azure"},
    {"MPI_File_get_amode", "ivory"}, {"MPI_File_set_info", "brown"}, {"MPI_File_get_info", "brown"},
    {"MPI_File_set_view", "turquoise"}, {"MPI_File_get_view", "cyan"},
    [140] = {"MPI_File_read_at", "SeaGreen"}, {"MPI_File_read_at_all", "LimeGreen"},
    {"MPI_File_write_at", "BlueViolet"}, {"MPI_File_write_at_all", "SlateBlue"},
    {"MPI_File_iread_at", "PaleGreen"}, {"MPI_File_iwrite_at", "AliceBlue"},
    {"MPI_File_read", "CornflowerBlue"}, {"MPI_File_read_all", "DarkSeaGreen"},
    {"MPI_File_write", "LawnGreen"}, {"MPI_File_write_all", "DodgerBlue"},
    {"MPI_File_iread", "ForestGreen"}, {"MPI_File_iwrite", "aquamarine"},
    {"MPI_File_seek", "maroon"}, {"MPI_File_get_position", "brown"},
    {"MPI_File_get_byte_offset", "RosyBrown"}, {"MPI_File_read_shared", "MediumSlateBlue"},
    {"MPI_File_write_shared", "SpringGreen4"}, {"MPI_File_iread_shared", "SteelBlue"},
    {"MPI_File_iwrite_shared", "SpringGreen"}, {"MPI_File_read_ordered", "SteelBlue1"},
    [160] = {"MPI_File_write_ordered", "SpringGreen1"}, {"MPI_File_seek_shared", "VioletRed"},
    {"MPI_File_get_position_shared", "DarkViolet"}, {"MPI_File_read_at_all_begin", "SpringGreen2"},
    {"MPI_File_read_at_all_end", "SpringGreen3"}, {"MPI_File_write_at_all_begin", "SteelBlue2"},
    {"MPI_File_write_at_all_end", "SteelBlue3"}, {"MPI_File_read_all_begin", "DarkSeaGreen1"},
    {"MPI_File_read_all_end", "DarkSeaGreen2"}, {"MPI_File_write_all_begin", "LightSteelBlue1"},
    {"MPI_File_write_all_end", "LightSteelBlue2"}, {"MPI_File_read_ordered_begin", "DarkSeaGreen3"},
    {"MPI_File_read_ordered_end", "DarkSeaGreen4"},
    {"MPI_File_write_ordered_begin", "LightSteelBlue3"},
    {"MPI_File_write_ordered_end", "LightSteelBlue4"}, {"MPI_File_get_type_extent", "brown"},
    {"MPI_Register_datarep", "brown"}, {"MPI_File_set_atomicity", "brown"},
    {"MPI_File_get_atomicity", "brown"}, {"MPI_File_sync", "YellowGreen"},
    [181] = {"MPI_Accumulate", "purple"}, {"MPI_Alloc_mem", "purple"}, {"MPI_Free_mem", "purple"},
    {"MPI_Get", "LightGreen"}, {"MPI_Put", "LightBlue"}, {"MPI_Win_complete", "purple"},
    {"MPI_Win_create", "purple"}, {"MPI_Win_fence", "tomato"}, {"MPI_Win_free", "purple"},
    {"MPI_Win_get_group", "purple"}, {"MPI_Win_get_name", "purple"}, {"MPI_Win_lock", "purple"},
    {"MPI_Win_post", "DarkGreen"}, {"MPI_Win_set_name", "purple"}, {"MPI_Win_start", "purple"},
    {"MPI_Win_test", "DarkOrange"}, {"MPI_Win_unlock", "purple"}, {"MPI_Win_wait", "maroon"},
    [201] = {"MPI_Comm_spawn", "DarkSeaGreen1"}, {"MPI_Comm_spawn_multiple", "DarkSeaGreen2"},
    {"MPI_Comm_get_parent", "ForestGreen"}, {"MPI_Comm_accept", "YellowGreen"},
    {"MPI_Comm_connect", "LawnGreen"}, {"MPI_Comm_disconnect", "MediumSpringGreen"},
    {"MPI_Comm_join", "DarkSeaGreen3"}, {"MPI_Comm_set_name", "purple"},
    {"MPI_Comm_get_name", "purple"}, {"MPI_Open_port", "purple"}, {"MPI_Close_port", "purple"},
    {"MPI_Lookup_name", "purple"}, {"MPI_Publish_name", "purple"}, {"MPI_Unpublish_name", "purple"},
    {"MPI_Dist_graph_create_adjacent", "DarkOliveGreen3"},
    {"MPI_Dist_graph_create", "DarkOliveGreen3"},
    [218] = {"MPI_Dist_graph_neighbors", "white"}, {"MPI_Mprobe", "lavender"},
    [220] = {"MPI_Mrecv", "green"}, {"MPI_Improbe", "LavenderBlush"}, {"MPI_Imrecv", "PaleGreen"},
    {"MPI_Comm_create_group", "DarkOliveGreen1"},
    [225] = {"MPI_Comm_idup", "OliveDrab1"}, {"MPI_Comm_dup_with_info", "OliveDrab1"},
    {"MPI_Comm_set_info", "purple"}, {"MPI_Comm_get_info", "purple"},
    [250] = {"MPE_Isend_waited", "magenta"}, {"MPE_Irecv_waited", "DarkOrange"},
    {"MPE_Imrecv_waited", "DarkOrange"},
    [280] = {"CLOG_Buffer_write2disk", "maroon"},
};
// clang-format on

static const struct named_color solo_events[] = {
    {"MPE_Comm_init", "red"},
    {"MPE_Comm_finalize", "orange"},
};

static const char *state_format(int32_t state)
{
    bool has_sizes = state == STATE_ALLTOALL || state == STATE_ALLTOALLV;
    return has_sizes ? "send_msg_sz/p=%d, recv_msg_sz/p=%d." : "";
}

bool mpe_definition_of(int32_t event, struct mpe_definition *definition)
{
    int64_t solo = (int64_t)event - MPE_FIRST_SOLO_EVENT;
    if (solo >= 0 && solo < (int64_t)COUNT_OF(solo_events)) {
        *definition =
            (struct mpe_definition){solo_events[solo].name, solo_events[solo].color, "", true};
        return true;
    }
    int32_t state = event / 2;
    if (event < MPE_FIRST_STATE_EVENT || state >= MPE_STATE_COUNT || !states[state].name)
        return false;
    *definition = (struct mpe_definition){states[state].name, states[state].color,
                                          state_format(state), false};
    return true;
}

int32_t mpe_state_named(const char *name, struct mpe_definition *definition)
{
    for (int32_t event = MPE_FIRST_STATE_EVENT; event < 2 * MPE_STATE_COUNT; event += 2) {
        if (!mpe_definition_of(event, definition))
            continue;
        size_t length = strlen(definition->name);
        if (strncasecmp(name, definition->name, length) == 0 &&
            name[length + strspn(name + length, "_() ")] == '\0')
            return event;
    }
    return MPE_NO_STATE;
}
