/* training.c: two rounds of sampling and training. The first is short. Its network guides the games
 * of the second, and selects the positions whose value is uncertain. */
#include "training/training.h"

#include "base/error.h"
#include "base/numeric.h"
#include "base/os_clock.h"
#include "training/sampler.h"
#include "training/trainer.h"

#include <stdlib.h>

constexpr size_t MAX_FILE_SIZE = 1'000'000;
constexpr size_t MAX_BUCKET_COUNT = 8;
/* The first round has this many times fewer samples and visits than the second. */
constexpr size_t FIRST_ROUND_DIVISOR = 32;

typedef struct training_run {
    morris_tables *const *tables;
    const mrs_training_options *options;
    mrs_network network;
    mrs_trainer *trainer;
    mrs_sample *storage;
    uint8_t *bytes;
    size_t max_bucket_count, bucket_count;
    uint64_t seed, start_time_ns;
} training_run;

MRS_PRINTF(2, 3) static void log_progress(const training_run *self, const char *format, ...)
{
    if (!self->options->log)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(self->options->log,
            "%7.1f s: ", (double)(mrs_get_time_ns() - self->start_time_ns) / 1e9);
    vfprintf(self->options->log, format, arguments);
    va_end(arguments);
}

static unsigned get_sample_stage(const training_run *self, const mrs_sample *item)
{
    mrs_position position = mrs_get_sample_position(item);
    return mrs_get_game_stage(&self->network.features, &position);
}

/* The prefix of `remaining`, which is sorted by stage, for the next bucket. It consists of whole
 * stages, and is as near as they allow to an equal share for each remaining bucket. */
static mrs_sample_list get_next_bucket_samples(const training_run *self, mrs_sample_list remaining)
{
    size_t cut = (remaining.count - 1) / (self->max_bucket_count - self->bucket_count), low = cut,
           high = cut;
    unsigned stage = get_sample_stage(self, &remaining.items[cut]);
    while (low && get_sample_stage(self, &remaining.items[low - 1]) == stage)
        low--;
    while (high < remaining.count && get_sample_stage(self, &remaining.items[high]) == stage)
        high++;
    return (mrs_sample_list){remaining.items, low && cut - low < high - cut - 1 ? low : high};
}

/* Trains the buckets from the endgame backwards. Each starts from the previous one's weights. */
static void train_buckets(training_run *self, mrs_sample_list remaining, uint64_t visit_count)
{
    mrs_network_header *header = (mrs_network_header *)self->bytes;
    double epoch_count = (double)visit_count / (double)remaining.count;
    for (self->bucket_count = 0; remaining.count; self->bucket_count++) {
        mrs_sample_list share = get_next_bucket_samples(self, remaining);
        unsigned first = self->bucket_count ? get_sample_stage(self, share.items) : 0;
        memset(header->bucket_by_stage + first, (int)self->bucket_count, MRS_STAGE_COUNT - first);
        double error_rate = mrs_train_bucket(
            self->trainer, share, (uint64_t)(epoch_count * (double)share.count), &self->seed);
        size_t offset = self->bucket_count * mrs_get_bucket_size(&self->network.features);
        mrs_export_bucket(self->trainer, (uint8_t *)(header + 1) + offset);
        log_progress(self, "stages from %u: %zu positions, validation error %.2f%%\n", first,
                     share.count, 100 * error_rate);
        remaining = (mrs_sample_list){remaining.items + share.count, remaining.count - share.count};
    }
}

/* One round, with 1 / `divisor` of the samples and visits. */
[[nodiscard]] static morris_status run_round(training_run *self, size_t divisor,
                                             morris_error **error)
{
    const morris_rules *rules = morris_tables_rules(self->tables[0]);
    mrs_sample_list samples = {self->storage, self->options->sample_count / divisor};
    MRS_TRY(mrs_sample_games(rules, &self->network, samples, &self->seed, error));
    log_progress(self, "sampled %zu positions\n", samples.count);
    MRS_TRY(mrs_label_samples(self->tables, &self->network.features, samples, error));
    log_progress(self, "labeled the samples\n");
    train_buckets(self, samples, self->options->visit_count / divisor);
    self->network.weights = self->bytes;
    return MORRIS_OK;
}

/* Returns false if memory ran out. */
[[nodiscard]] static bool init_training_run(training_run *self, const morris_rules *rules)
{
    if (!mrs_init_features(&self->network.features, rules))
        return false;
    size_t size_limited_count =
        (MAX_FILE_SIZE - sizeof(mrs_network_header)) / mrs_get_bucket_size(&self->network.features);
    self->max_bucket_count = mrs_clamp(size_limited_count, (size_t)1, MAX_BUCKET_COUNT);
    self->bytes =
        calloc(1, sizeof(mrs_network_header) +
                      self->max_bucket_count * mrs_get_bucket_size(&self->network.features));
    self->storage = calloc(self->options->sample_count, sizeof *self->storage);
    self->trainer = mrs_create_trainer(&self->network.features, &self->seed);
    if (!self->bytes || !self->storage || !self->trainer)
        return false;
    mrs_network_header *header = (mrs_network_header *)self->bytes;
    for (size_t i = 0; i < sizeof header->value_fingerprint; i++)
        header->value_fingerprint[i] = (uint8_t)(rules->value_fingerprint >> 8 * i);
    return true;
}

/* On success, transfers self->bytes to `out`. */
[[nodiscard]] static morris_status run_training(training_run *self, mrs_weights_file *out,
                                                morris_error **error)
{
    if (!init_training_run(self, morris_tables_rules(self->tables[0])))
        return mrs_fail_memory(error);
    MRS_TRY(run_round(self, FIRST_ROUND_DIVISOR, error));
    MRS_TRY(run_round(self, 1, error));
    size_t weights_size = self->bucket_count * mrs_get_bucket_size(&self->network.features);
    *out = (mrs_weights_file){self->bytes, sizeof(mrs_network_header) + weights_size};
    self->bytes = nullptr;
    return MORRIS_OK;
}

morris_status mrs_train_network(morris_tables *const *tables, const mrs_training_options *options,
                                mrs_weights_file *out, morris_error **error)
{
    mrs_clear_error(error);
    training_run self = {.tables = tables,
                         .options = options,
                         .seed = options->seed,
                         .start_time_ns = mrs_get_time_ns()};
    morris_status status = run_training(&self, out, error);
    free(self.bytes);
    mrs_free_trainer(self.trainer);
    free(self.storage);
    mrs_destroy_features(&self.network.features);
    return status;
}
