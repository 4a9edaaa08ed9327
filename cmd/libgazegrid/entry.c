/* The functions of gazegrid.h. They are in C because a forked child must be turned away before it
 * enters Go, whose threads it does not have. */
#include <stdio.h>

#include "_cgo_export.h"

static int forked;

#ifndef _WIN32
#include <pthread.h>

static void note_fork(void) { forked = 1; }

__attribute__((constructor)) static void watch_for_forks(void) { pthread_atfork(NULL, NULL, note_fork); }
#endif

static int turn_away(gazegrid_job *job) {
	if (job != NULL && job->size >= sizeof *job) {
		snprintf(job->error, sizeof job->error, "gazegrid does not work in a process that was forked after it was loaded");
	}
	return GAZEGRID_FORKED;
}

/* Go has no const. */
#define IN(pointer) ((void *)(pointer))

const char *gazegrid_version(void) { return GAZEGRID_VERSION; }

int gazegrid_load(const gazegrid_input *scene, size_t count, const gazegrid_load_options *options,
                  gazegrid_world *world, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridLoad(IN(scene), count, IN(options), world, job);
}

int gazegrid_sky(gazegrid_world world, const gazegrid_input *eyes, const gazegrid_sky_options *sky,
                 gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridSky(world, IN(eyes), IN(sky), results, job);
}

int gazegrid_sky_map(gazegrid_world world, gazegrid_map *map, const gazegrid_sky_options *sky,
                     gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridSkyMap(world, map, IN(sky), results, job);
}

int gazegrid_cast(gazegrid_world world, const gazegrid_input *gazes, const gazegrid_cast_options *options,
                  gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridCast(world, IN(gazes), IN(options), results, job);
}

int gazegrid_absorb(gazegrid_world world, const gazegrid_absorb_options *options, const gazegrid_sky_options *sky,
                    gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridAbsorb(world, IN(options), IN(sky), results, job);
}

int gazegrid_see(gazegrid_world world, const gazegrid_input *agents, const gazegrid_see_options *options,
                 gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridSee(world, IN(agents), IN(options), results, job);
}

int gazegrid_voxelize(const gazegrid_input *scans, size_t count, gazegrid_voxelize_options *options,
                      gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridVoxelize(IN(scans), count, options, results, job);
}

int gazegrid_sun(const gazegrid_sky_options *options, gazegrid_results *results, gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridSun(IN(options), results, job);
}

int gazegrid_trees(const gazegrid_input *trees, gazegrid_results *results, gazegrid_job *job) {
	return gazegrid_trees_for(trees, NULL, results, job);
}

int gazegrid_trees_for(const gazegrid_input *trees, const gazegrid_load_options *options, gazegrid_results *results,
                       gazegrid_job *job) {
	return forked ? turn_away(job) : gazegridTrees(IN(trees), IN(options), results, job);
}

int gazegrid_free(gazegrid_world world) { return forked ? GAZEGRID_FORKED : gazegridFree(world); }
