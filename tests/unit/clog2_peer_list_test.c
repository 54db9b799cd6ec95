#include "tests/support/unit.h"
#include "trace/clog2/peer_list.h"

/* Returns how many of the copies come back. */
static int round_trip(struct clog2_peer peer, int copies)
{
    struct clog2_peer_list list = {0};
    for (int i = 0; i < copies; i++)
        clog2_peer_list_add(&list, peer);
    const uint8_t *cargo = clog2_peer_list_finish(&list, false);
    assert_true(clog2_is_peer_list(cargo) && !clog2_is_peer(cargo));
    int count = 0;
    struct clog2_peer found;
    for (size_t position = 0; clog2_next_peer(cargo, &position, &found); count++) {
        assert_int_equal(found.world_rank, peer.world_rank);
        assert_int_equal(found.tag, peer.tag);
    }
    return count;
}

TEST(a_list_keeps_as_many_peers_as_fit)
{
    assert_int_equal(round_trip((struct clog2_peer){0, CLOG2_ANY}, 3), 3);
    assert_int_equal(round_trip((struct clog2_peer){126, 126}, 30), 12);
    assert_int_equal(round_trip((struct clog2_peer){127, 127}, 30), 6);
    assert_int_equal(round_trip((struct clog2_peer){INT32_MAX, INT32_MAX}, 30), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_list_keeps_as_many_peers_as_fit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
