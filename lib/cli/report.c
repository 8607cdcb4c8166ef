#include "analysis/regions.h"
#include "base/message.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/own_files.h"
#include "cli/rank_files.h"
#include "profile/formats.h"
#include "report/exports.h"
#include "report/page.h"
#include "report/text.h"
#include "report/views.h"

#include <inttypes.h>

static const char help[] =
    "Usage: ticktree report [OPTION...] [RUN]\n"
    "Shows where a run's time went. RUN is a folder of results (default: timing), a summary.json,\n"
    "a ranks.json or a rank file.\n"
    "\n"
    "  -f, --format FORMAT   text, json, csv, html, folded, hatchet or perfetto\n"
    "                        (default: text, or what FILE's ending says)\n"
    "  -o, --output FILE     write to FILE\n"
    "\n"
    "Views, as text:\n"
    "  --all                 the whole summary, of which a terminal otherwise gets only the lead\n"
    "  --tree                only the tree of regions\n"
    "  --flat                a row for each name, whatever its callers\n"
    "  --sort KEY            order, time, self, max, imbalance, calls or name\n"
    "  --depth N             N levels of the tree, and a remainder for what is deeper\n"
    "  --threshold AMOUNT    a remainder in place of regions below a share of the run (2%) or a time (50ms)\n"
    "  --subtree REGION      only REGION and what is under it: a name, or a path such as step/halo\n"
    "  --spread REGION       REGION's time on each rank\n"
    "\n"
    "Ranks and threads:\n"
    "  --rank N              only that rank\n"
    "  --thread N            only that thread, of one rank or of each\n"
    "  --per-rank            with csv or hatchet: rows for each rank, in place of statistics\n"
    "\n"
    "Examples:\n"
    "  ticktree report --flat --threshold 1%\n"
    "  ticktree report timing --subtree physics --sort time --depth 2\n"
    "  ticktree report --spread halo\n"
    "  ticktree report --format html -o run.html\n"
    "  ticktree report --format perfetto -o trace.json\n"
    "  ticktree report --format folded | flamegraph.pl --countname ns > run.svg\n";

enum format {
    TEXT,
    JSON,
    CSV,
    HTML,
    FOLDED,
    HATCHET,
    PERFETTO
};
static const char *const format_words[] = {"text",   "json",    "csv",      "html",
                                           "folded", "hatchet", "perfetto", NULL};
static const char *const sort_words[] = {"order", "time", "self", "max", "imbalance", "calls", "name", NULL};

enum option {
    FORMAT,
    OUTPUT,
    ALL,
    TREE, /* from here to SPREAD, the views */
    FLAT,
    SORT,
    DEPTH,
    THRESHOLD,
    SUBTREE,
    SPREAD,
    RANK,
    THREAD,
    PER_RANK,
    OPTION_COUNT
};

typedef struct {
    int format;
    const char *output;
    bool all;
    bool is_view; /* and not the whole summary */
    tt_view view;
    const char *region; /* of --subtree or --spread */
    bool spread;
    bool per_rank;
    tt_rank_files files;
    tt_style style;
    const tt_summary *summary;
    const tt_traces *traces; /* or null */
} report;

static bool is_part(const report *job)
{
    return job->files.rank != TT_NONE || job->files.thread != TT_NONE;
}

static void write_part_head(tt_out *out, const report *job)
{
    const tt_summary *summary = job->summary;
    tt_out title = tt_out_to_memory(out->arena);
    tt_out_printf(&title, "%s, ", summary->run.program);
    if (job->files.thread != TT_NONE) {
        tt_out_printf(&title, "thread %s of ", tt_exact(job->files.thread).text);
    }
    if (job->files.rank != TT_NONE) {
        tt_out_printf(&title, "rank %s on %s", tt_exact(job->files.rank).text, summary->run.slowest_host);
    } else {
        tt_out_text(&title, tt_counted(out->arena, summary->whole.ranks, "rank"));
    }
    tt_out_printf(out, "%s: %s elapsed\n", tt_printable(out->arena, tt_out_string(&title)),
                  tt_duration(tt_summary_elapsed(summary)).text);
}

static void write_text(tt_out *out, const report *job)
{
    if (job->spread) {
        tt_write_spreads(out, job->summary, &job->view.roots, &job->files.source, job->style);
    } else if (is_part(job)) {
        write_part_head(out, job);
        tt_write_view(out, job->summary, &job->view, job->style);
    } else if (job->is_view) {
        tt_write_summary_head(out, job->summary);
        tt_write_view(out, job->summary, &job->view, job->style);
    } else {
        tt_write_styled_summary(out, job->summary, !job->all && tt_is_for_terminal(job->output), job->style);
    }
}

static void write_report(tt_out *out, const void *context)
{
    const report *job = context;
    const tt_rank_source *ranks = job->per_rank ? &job->files.source : NULL;
    switch (job->format) {
    case JSON:
        tt_write_summary_json(out, job->summary);
        break;
    case CSV:
        tt_write_csv(out, job->summary, ranks);
        break;
    case HTML:
        tt_write_page(out, job->summary, false, job->traces);
        break;
    case FOLDED:
        tt_write_folded(out, job->summary);
        break;
    case HATCHET:
        tt_write_hatchet(out, job->summary, ranks);
        break;
    case PERFETTO:
        tt_write_perfetto(out, job->summary, job->traces);
        break;
    default:
        write_text(out, job);
    }
}

static bool suits_format(enum option option, int format)
{
    if (option == PER_RANK) {
        return format == CSV || format == HATCHET;
    }
    if (option == RANK || option == THREAD) {
        return format != JSON && format != HTML && format != PERFETTO;
    }
    return option < ALL || format == TEXT;
}

/* An option that would have no effect is refused, so that nobody reads more into a report than it holds. */
static bool options_agree(const tt_argument *options, int format)
{
    for (enum option option = ALL; option < OPTION_COUNT; option++) {
        if (!options[option].given) {
            continue;
        }
        enum option rival = OPTION_COUNT;
        if (option != SPREAD && option != THREAD && options[SPREAD].given) {
            rival = SPREAD;
        } else if ((option == TREE || option == DEPTH) && options[FLAT].given) {
            rival = FLAT;
        } else if (option != ALL && options[ALL].given) {
            rival = ALL;
        }
        if (!suits_format(option, format)) {
            tt_say("--%s does not go with the format %s", options[option].name, format_words[format]);
            return false;
        }
        if (rival != OPTION_COUNT) {
            tt_say("--%s does not go with --%s", options[option].name, options[rival].name);
            return false;
        }
    }
    return true;
}

static tt_command_line parse(tt_arena *arena, int argc, char **argv, report *job)
{
    int sort = TT_SORT_ORDER;
    tt_argument options[OPTION_COUNT] = {
        [FORMAT] = {"format", TT_ARGUMENT_CHOICE, &job->format, 'f', .choices = format_words},
        [OUTPUT] = {"output", TT_ARGUMENT_TEXT, &job->output, .letter = 'o'},
        [ALL] = {"all", TT_ARGUMENT_FLAG, .value = &job->all},
        [TREE] = {"tree", TT_ARGUMENT_FLAG, .value = &job->is_view},
        [FLAT] = {"flat", TT_ARGUMENT_FLAG, .value = &job->view.flat},
        [SORT] = {"sort", TT_ARGUMENT_CHOICE, &sort, .choices = sort_words},
        [DEPTH] = {"depth", TT_ARGUMENT_NUMBER, &job->view.depth, .least = 1},
        [THRESHOLD] = {"threshold", TT_ARGUMENT_AMOUNT, .value = &job->view.threshold},
        [SUBTREE] = {"subtree", TT_ARGUMENT_TEXT, .value = &job->region},
        [SPREAD] = {"spread", TT_ARGUMENT_TEXT, .value = &job->region},
        [RANK] = {"rank", TT_ARGUMENT_NUMBER, .value = &job->files.rank},
        [THREAD] = {"thread", TT_ARGUMENT_NUMBER, .value = &job->files.thread},
        [PER_RANK] = {"per-rank", TT_ARGUMENT_FLAG, .value = &job->per_rank},
    };
    tt_command_line line = tt_parse_arguments(arena, argc, argv, options, OPTION_COUNT, help);
    if (line.finished) {
        return line;
    }
    if (line.operand_count > 0) {
        job->files.path = line.operands[0];
    }
    if (!options[FORMAT].given) {
        job->format = tt_format_for_file(job->output, format_words);
    }
    for (enum option option = TREE; option <= SPREAD; option++) {
        job->is_view = job->is_view || options[option].given;
    }
    job->view.sort = job->view.flat && !options[SORT].given ? TT_SORT_SELF : (tt_sort_key)sort;
    job->spread = options[SPREAD].given;
    job->style = tt_style_for(job->output);

    if (line.operand_count > 1) {
        tt_say("report takes one folder or file, not %d; for several rank files, name their folder",
               line.operand_count);
    } else if (options_agree(options, job->format) && tt_spares_run(arena, job->output, job->files.path)) {
        return line;
    }
    return (tt_command_line){.finished = true, .status = TT_EXIT_ERROR};
}

/* These reports come from the rank files, which may be fewer than the ranks in the summary. */
static void warn_of_absent_ranks(tt_arena *arena, const report *job, const tt_summary *run)
{
    if (job->files.rank != TT_NONE || (!job->per_rank && job->files.thread == TT_NONE)) {
        return;
    }
    int64_t files = tt_count_rank_files(arena, &job->files);
    if (files == 0 || files >= run->whole.ranks) {
        return;
    }
    if (run->run.few_rank_files) {
        tt_say("only some ranks wrote files; TICKTREE_RANK_FILES=joined or all keeps every rank");
    } else {
        tt_say("%s has the files of only %s of %s; the others may be on their own hosts", job->files.path,
               tt_exact(files).text, tt_counted(arena, run->whole.ranks, "rank"));
    }
}

/* A job's summary numbers its ranks and regions in a way that no rank file does. */
static void point_to_components(tt_arena *arena, const report *job, const tt_summary *run)
{
    int64_t rank = job->files.rank;
    const tt_component *chosen = run->components.items;
    int64_t own_rank = TT_NONE;
    TT_EACH (const tt_component, component, run->components) {
        int64_t first = tt_leading_number(component->rank_list);
        bool is_one_range = !strpbrk(component->rank_list, ", ");
        if (*component->folder && is_one_range && rank >= first && rank - first < component->ranks) {
            chosen = component;
            own_rank = rank - first;
        }
    }
    const char *folder =
        tt_is_folder(job->files.path) ? TT_JOIN(arena, job->files.path, "/", chosen->folder) : chosen->folder;
    if (strcmp(chosen->folder, ".") == 0) {
        tt_say("%s is a coupled job that has not sorted its files into folders; name one rank file",
               job->files.path);
    } else if (own_rank != TT_NONE) {
        tt_say("%s is a coupled job, whose rank %s is in %s; try: ticktree report %s --rank %s",
               job->files.path, tt_exact(rank).text, chosen->name, folder,
               tt_integer_text(arena, own_rank, 1));
    } else {
        tt_say("%s is a coupled job; for single ranks and threads, name a component's folder, such as %s",
               job->files.path, folder);
    }
}

/* A job without communicators leaves them. */
static bool has_world_files(tt_arena *arena, const report *job)
{
    return tt_count_rank_files(arena, &job->files) == job->files.run.ranks;
}

static const tt_summary *read_summary(tt_arena *arena, report *job, int *status)
{
    if (!tt_identify_run(arena, &job->files)) {
        const tt_summary *run = tt_read_run(arena, job->files.path, status);
        if (!run) {
            return NULL;
        }
        job->files.run = (tt_run_identity){run->run.id, run->run.program, run->run.ranks};
        bool needs_rank_files = job->per_rank || job->format == PERFETTO;
        if (tt_is_joined_job(run) && (needs_rank_files || (is_part(job) && !has_world_files(arena, job)))) {
            point_to_components(arena, job, run);
            return NULL;
        }
        if (tt_is_joined_job(run) && !is_part(job)) {
            job->files.run.id = ""; /* no rank file has its regions */
            return run;
        }
        warn_of_absent_ranks(arena, job, run);
        if (!is_part(job)) {
            return run;
        }
    }
    return tt_read_part(arena, &job->files);
}

static bool find_region(tt_arena *arena, report *job)
{
    job->view.roots = tt_match_regions(arena, job->summary, job->region);
    if (job->view.roots.count > 0) {
        return true;
    }
    const char *nearest = tt_nearest_name(job->summary, job->region);
    if (nearest) {
        tt_say("there is no region '%s'; did you mean '%s'?", job->region, nearest);
    } else {
        tt_say("there is no region '%s'; --flat lists the names", job->region);
    }
    return false;
}

static bool check_rank_files(tt_arena *arena, const report *job)
{
    if (!tt_has_rank_files(arena, &job->files)) {
        tt_say("--per-rank needs the rank files, and %s has none", job->files.path);
        return false;
    }
    return true;
}

/* The exports have no place for findings. */
static void warn_if_incomplete(const report *job)
{
    const tt_finding *incomplete = tt_finding_of_kind(job->summary, TT_FINDING_INCOMPLETE);
    if (incomplete && !is_part(job) &&
        (job->format == CSV || job->format == FOLDED || job->format == HATCHET)) {
        tt_say("%s", incomplete->text);
    }
}

/* The page does without. */
static bool find_traces(tt_arena *arena, report *job)
{
    if (job->format != HTML && job->format != PERFETTO) {
        return true;
    }
    if (job->summary->run.traced_ranks > 0 && !tt_is_joined_job(job->summary)) {
        job->traces = tt_find_traces(arena, &job->files.source);
    }
    if (job->format == HTML) {
        return true;
    }
    if (!job->traces) {
        tt_say("%s has no rank files with a trace; run with TICKTREE_TRACE=on, or with ticktree run --trace",
               job->files.path);
        return false;
    }
    const tt_clocks *clocks = &job->traces->clocks;
    if (clocks->traced_ranks < job->summary->run.ranks) {
        tt_say("the timeline has %" PRId64 " of %" PRId64
               " ranks: the others have no rank file with a trace that can be read",
               clocks->traced_ranks, job->summary->run.ranks);
    }
    if (clocks->traced_ranks > 1 && clocks->meetings.count == 0) {
        tt_say("the ranks keep their hosts' own clocks: no MPI_Barrier or MPI_Allreduce was traced to align "
               "them by%s",
               job->summary->whole.stats[TT_MPI] ? "" : "; link or preload ticktree-pmpi");
    }
    return true;
}

int tt_command_report(tt_arena *arena, int argc, char **argv)
{
    report job = {.files = tt_rank_files_at("timing", TT_NONE, TT_NONE)};
    tt_command_line line = parse(arena, argc, argv, &job);
    if (line.finished) {
        return line.status;
    }
    int status = TT_EXIT_OK;
    job.summary = read_summary(arena, &job, &status);
    if (!job.summary || (job.region && !find_region(arena, &job)) ||
        (job.per_rank && !check_rank_files(arena, &job)) || !find_traces(arena, &job)) {
        return TT_EXIT_ERROR;
    }
    warn_if_incomplete(&job);
    bool is_written = tt_emit(job.output, write_report, &job) == TT_EXIT_OK;
    return is_written && !tt_has_met_bad_part() ? status : TT_EXIT_ERROR;
}
