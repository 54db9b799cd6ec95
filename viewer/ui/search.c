#include "viewer/ui/search.h"

#include "viewer/analysis/find/census.h"
#include "viewer/ui/errand.h"

void search_forget_census(struct search *search)
{
    census_free(search->census);
    search->census = NULL;
}

void search_free(struct search *search)
{
    errand_drop(search);
    search_forget_census(search);
}

void search_refresh(struct session *session)
{
    struct search *search = &session->search;
    const struct timelines *timelines = session->view.timelines;
    int columns =
        session->scene.layout.minimap.height > 0 ? session->scene.layout.minimap.width : 0;
    if (search->errand && search->errand->plan.finder->timelines != timelines)
        errand_drop(search);
    if (search->census &&
        (search->census->finder->timelines != timelines || search->census->axis.columns != columns))
        search_forget_census(search);

    struct find find;
    struct error unused;
    if (!search->census && search->terms[0] != '\0' && columns > 0 &&
        find_parse(&find, search->terms, &unused))
        search->census = census_start(session->trace,
                                      finder_new(&find, session->trace, timelines, NULL), columns);
}

bool search_work(struct session *session, double deadline)
{
    struct search *search = &session->search;
    if (search->errand)
        return errand_work(session, deadline);
    return !search_is_done(session) && census_run(search->census, deadline);
}

bool search_is_done(const struct session *session)
{
    const struct search *search = &session->search;
    return !search->errand && (!search->census || search->census->pass.done);
}

/* The census goes on, as the picture's refinement does: nobody is waiting for it. */
bool search_stop(struct session *session)
{
    if (!session->search.errand)
        return false;
    errand_drop(&session->search);
    session_notice(session, "Search stopped.");
    return true;
}

const bool *search_match_columns(const struct session *session)
{
    return session->search.census ? session->search.census->columns : NULL;
}
