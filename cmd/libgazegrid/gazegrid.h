/* gazegrid: light and lines of sight in a walled world.
 *
 * Load a world, ask it questions, and free it. The calls, their options and their columns are those
 * of the gazegrid command: see docs/command.md and docs/files.md. docs/c.md is an introduction.
 *
 * - Begin each struct that has a `size` with GAZEGRID_INIT. Zero and NULL then stand for defaults.
 *   Later versions only add fields at the end, so old programs keep working with new libraries.
 * - The library keeps none of the caller's pointers once a call returns, and never writes to inputs.
 * - Any number of threads may use one world at once, each with its own job and results.
 * - Go cannot recover from running out of memory, so that alone ends the process.
 * - Callbacks run on the thread that made the call. They must return, not throw or jump.
 * - Text is UTF-8. X is east, Y north and Z up. Angles are degrees. Rows count from 0.
 */
#ifndef GAZEGRID_H
#define GAZEGRID_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GAZEGRID_VERSION "0.1.0"

/* Clears a struct and sets its size. In an array of structs, do so for each. */
#define GAZEGRID_INIT(s) (memset(&(s), 0, sizeof(s)), (s).size = sizeof(s))

/* What a call returns. After any but GAZEGRID_OK, job->error says why and results are unspecified. */
enum {
	GAZEGRID_OK,
	GAZEGRID_BAD_INPUT,  /* also a null pointer, a wrong size, or a world that was freed */
	GAZEGRID_NOT_FOUND,  /* there is no such file */
	GAZEGRID_UNREADABLE, /* a file could not be read */
	GAZEGRID_NO_ROOM,    /* results->rows is more than results->capacity */
	GAZEGRID_CANCELLED,
	GAZEGRID_FORKED, /* the library does not work in a child that was forked after it was loaded */
	GAZEGRID_BUG     /* a fault of the library's own, which was caught */
};

/* What the values of a column are. */
enum {
	GAZEGRID_DOUBLE, /* double; NaN is an empty cell */
	GAZEGRID_TEXT,   /* const char *, in inputs; NULL is an empty cell */
	GAZEGRID_INT64,  /* int64_t, in results; -1 is an empty cell */
	GAZEGRID_LABEL   /* int32_t, in results: a place among the column's labels; -1 is an empty cell */
};

/* The labels of the columns `end` and `shape`. */
enum { GAZEGRID_INVALID, GAZEGRID_BLOCKED, GAZEGRID_TOP, GAZEGRID_BOTTOM, GAZEGRID_SIDE, GAZEGRID_RANGE,
       GAZEGRID_TRAPPED, GAZEGRID_OUTSIDE };
enum { GAZEGRID_TRIANGLE, GAZEGRID_DISC, GAZEGRID_ELLIPSOID, GAZEGRID_CONE, GAZEGRID_CROWN, GAZEGRID_COLUMN,
       GAZEGRID_CANOPY, GAZEGRID_VOXEL, GAZEGRID_TERRAIN, GAZEGRID_CAPSULE, GAZEGRID_BOX, GAZEGRID_BLOCK };

/* A world is a number, and is never 0 and never used twice. */
typedef uint64_t gazegrid_world;

typedef struct gazegrid_column {
	const char *name;
	int32_t type;
	const void *values;
} gazegrid_column;

/* An input is a file, or one of three things in memory that stand in for a file. */
typedef struct gazegrid_input {
	size_t size;
	const char *name; /* the file's path; or what messages are to call the thing in memory */
	size_t rows;      /* of a table or a raster */

	/* A table, with the column names of a file, and at least one row. */
	const gazegrid_column *columns;
	size_t column_count;

	/* A raster: north row first, west to east, with NaN for no data. All its lengths are in one unit. */
	const double *heights;
	size_t cols;
	double west, north; /* the outer edges */
	double cell_x, cell_y;

	/* The bytes of a scene's file, whose format the end of the name tells. */
	const void *content;
	size_t content_size;
} gazegrid_input;

typedef struct gazegrid_output {
	const char *name;
	int32_t type;
	void *values;
} gazegrid_output;

/* Results are columns in the caller's memory. Those that it gives no place are left out. */
typedef struct gazegrid_results {
	size_t size;

	/* Places for some columns, each with room for `capacity` rows. */
	const gazegrid_output *columns;
	size_t column_count;
	size_t capacity;

	/* Is asked, in order, for a place for each other column. It may return NULL. */
	void *(*allocate)(void *context, const char *name, int32_t type, size_t rows);

	/* Is told the labels of each GAZEGRID_LABEL column that has a place. They last until it returns.
	 * If there are optics, it is also told their bands, under the name "band". */
	void (*labels)(void *context, const char *name, const char *const *labels, size_t count);
	void *context;

	size_t rows; /* set by the call */

	/* If light scatters, is told its "standard_error", and by gazegrid_absorb the balance of each band B:
	 * "incoming_B", which "objects_B", "floor_B" and "leaving_B" share. */
	void (*figure)(void *context, const char *name, double value);
} gazegrid_results;

/* A job says how to run one call, and hears how it went. It may be NULL. */
typedef struct gazegrid_job {
	size_t size;
	int32_t workers;         /* 0 is all cores. It never changes a result */
	volatile int32_t cancel; /* set it from any thread, callback or signal handler to stop the call.
	                          * It stops later calls too, until you clear it */

	void (*progress)(void *context, double share); /* from 0 to 1, about ten times a second */
	void (*warning)(void *context, const char *message);
	void *context;

	char error[1024]; /* set by the call; empty if all went well */
} gazegrid_job;

typedef struct gazegrid_load_options {
	size_t size;
	const double *box; /* x0,y0,z0,x1,y1,z1; or x0,y0,x1,y1. What it leaves open is fitted to the */
	size_t box_count;  /* scene, and eyes may lie beyond that */
	const char *walls; /* as in "p,p,a" */
	double slope[2];
	const char *up; /* "y" or "z" */
	double scale;
	int32_t no_trunks;
	int32_t crowns_above_ground;
	const gazegrid_input *crown_top, *crown_base;
	double lad;
	const char *leaf_angles;
	const gazegrid_input *terrain; /* rasters that are smooth ground. With these the scene may be empty */
	size_t terrain_count;
	int32_t surfaces_above_ground;
	int32_t voxels_above_ground;
	double tolerance;
	const char *length_unit; /* "m", "ft", "us-ft", or a length in metres such as "0.01" */
	const char *encoding;    /* of text files, also of those that later calls name */

	/* Things in memory that a table of placings in memory may name as its files. */
	const gazegrid_input *prototypes;
	size_t prototype_count;

	const char *lod; /* the level of detail to take from CityJSON, as in "2.2" */
} gazegrid_load_options;

typedef struct gazegrid_sky_options {
	size_t size;
	const gazegrid_input *sky; /* each is named "openness", "svf", "overcast" or "sun", or is a sky's table */
	size_t sky_count;
	int64_t directions;
	double reach; /* 0 and infinity are no limit */

	/* For "sun". */
	const double *site;    /* the latitude and the longitude */
	const char *from, *to; /* as in "2025-05-01T00:00+02:00" */
	double north, clearness; /* a north of 0 is that of the rasters' coordinate system, and 360 is +Y */
	const gazegrid_input *radiation;

	/* For gazegrid_sky: if not NULL, the eyes' z counts from this far above the ground, and may be left out. */
	const double *height;

	/* For "sun", in place of radiation: an EPW file, or a table with time (as labels), dni and dhi. */
	const gazegrid_input *weather;
	const char *diffuse, *units; /* as in "perez" and "kwh" */

	/* For "sun": each eye or object gets a row for each interval or instant in turn, with time (a label). */
	const char *each; /* "hour", "day" or "month" */
	const char *const *time;
	size_t time_count;

	/* Each is a table with group, band, reflectance and transmittance, or an .opt. Results gain columns for each band. */
	const gazegrid_input *optics;
	size_t optics_count;
	const double *albedo;
	double error;
} gazegrid_sky_options;

typedef struct gazegrid_map {
	size_t size;
	double step;          /* 0 takes the cells of the world's surface */
	const double *extent; /* x0,y0,x1,y1 */
	double height;

	/* Set by the call: the cells, as for a raster. */
	size_t rows, cols;
	double west, north, cell_x, cell_y;

	int64_t level;  /* if not 0, the eyes face straight up on any ground */
	int64_t on_top; /* if not 0, the map follows the highest opaque surface, such as the roofs of a mesh */
	int64_t epsg;   /* set by the call: the code of the files' coordinate system, or 0 */
} gazegrid_map;

typedef struct gazegrid_cast_options {
	size_t size;
	int64_t hits;    /* if not 0, list everything that each gaze meets */
	int64_t normals; /* if not 0, add nx, ny and nz: the unit normal of what is met, facing the gaze */
	int64_t incident; /* if not 0, add the share of light that is left at the end, before whatever blocks the gaze */
	int64_t bounces;  /* mirror each gaze off what blocks it, up to this many times */
	int64_t lines;    /* if not 0, the table has x1,y1,z1,x2,y2,z2, and results have only transmittance */
} gazegrid_cast_options;

typedef struct gazegrid_absorb_options {
	size_t size;
	const char *by; /* "object", "group" or "surface" */
	int64_t samples;
	double patch; /* if not 0, triangles are cut to this size, and results gain x, y, z, nx, ny and nz */
} gazegrid_absorb_options;

typedef struct gazegrid_see_options {
	size_t size;
	double range, angle; /* where the agents' table does not say */
	double least_transmittance; /* a line that passes less than this share of light is hidden */
} gazegrid_see_options;

typedef struct gazegrid_voxelize_options {
	size_t size;
	double cell[3];
	const double *box; /* as for a world */
	size_t box_count;
	const double *scanner; /* x,y,z of one place, or of one for each scan */
	size_t scanner_count;
	const gazegrid_input *trajectory; /* a table with time, x, y and z */
	const char *returns;              /* "shared" or "equal" */
	const char *encoding;

	/* Set by the call: the number of voxels along each axis, and the code of the scans' coordinate system or 0. */
	size_t nx, ny, nz;
	int64_t epsg;
} gazegrid_voxelize_options;

/* Returns the library's GAZEGRID_VERSION. */
const char *gazegrid_version(void);

/* Makes a world of any number of tables, meshes, surfaces and voxels. Here and below, options may be NULL. */
int gazegrid_load(const gazegrid_input *scene, size_t count, const gazegrid_load_options *options,
                  gazegrid_world *world, gazegrid_job *job);

/* Reads the light at eyes. Results have a row per eye: x, y, z, a column per sky, and any id (a label). */
int gazegrid_sky(gazegrid_world world, const gazegrid_input *eyes, const gazegrid_sky_options *sky,
                 gazegrid_results *results, gazegrid_job *job);

/* Reads the light over a map. Results have a row per cell, north first: x, y, z and a column per sky.
 * To learn its size, name a column with a capacity of 0: the map is laid out, and GAZEGRID_NO_ROOM
 * comes back at once. */
int gazegrid_sky_map(gazegrid_world world, gazegrid_map *map, const gazegrid_sky_options *sky,
                     gazegrid_results *results, gazegrid_job *job);

/* Runs gazes to the first opaque thing. Results have a row per gaze: end (a label), distance,
 * transmittance, x, y, z, shape (a label), index (an integer), and group (a label) if the scene has any.
 * Then come id (a label) if any object has one, and placing (an integer) if the scene has any; also in
 * gazegrid_absorb. With bounces they have a row per straight part, and begin with gaze and bounce (integers).
 * With hits they have a row per hit, with gaze (an integer) in place of end, and length.
 * Gazes that all start at one point are traced faster, most of all in the order of an image. */
int gazegrid_cast(gazegrid_world world, const gazegrid_input *gazes, const gazegrid_cast_options *options,
                  gazegrid_results *results, gazegrid_job *job);

/* Measures the light that objects catch. Results have a row per object, with shape, index and group, or
 * per group, with group and objects (an integer); and then area, front, back and intercepted.
 * Those of a city model also have surface (a label). */
int gazegrid_absorb(gazegrid_world world, const gazegrid_absorb_options *options, const gazegrid_sky_options *sky,
                    gazegrid_results *results, gazegrid_job *job);

/* Finds who sees whom, through the world's walls and past what is opaque in it.
 * Results have a row per pair, sorted: viewer and seen (integers), and distance. */
int gazegrid_see(gazegrid_world world, const gazegrid_input *agents, const gazegrid_see_options *options,
                 gazegrid_results *results, gazegrid_job *job);

/* Turns laser scans, in LAS or tables, into leaf density. Results have a row per voxel, x fastest and then y, from
 * the low corner: x, y, z, lad, pulses, ground, cell_x, cell_y and cell_z. As a table they are a scene. */
int gazegrid_voxelize(const gazegrid_input *scans, size_t count, gazegrid_voxelize_options *options,
                      gazegrid_results *results, gazegrid_job *job);

/* Finds where the sun stands at the site and each time of the options, whose other fields play no part.
 * Results have a row per time: time (a label), azimuth and zenith. */
int gazegrid_sun(const gazegrid_sky_options *options, gazegrid_results *results, gazegrid_job *job);

/* Reads a table of trees however it is saved, so that its rows can be moved or shared out among worlds.
 * Results are a table of the same trees: crown_type (a label), x, y, z, rn_m, re_m, rs_m, rw_m, h_m,
 * hbase_m, hmax_m, dbh_cm, crown_lad and transmit, and group (a label) if any tree has one. */
int gazegrid_trees(const gazegrid_input *trees, gazegrid_results *results, gazegrid_job *job);

/* Is gazegrid_trees for a world that has another unit or encoding than the usual. Other options play no part. */
int gazegrid_trees_for(const gazegrid_input *trees, const gazegrid_load_options *options, gazegrid_results *results,
                       gazegrid_job *job);

/* Frees a world. Calls that are under way go on to their end; this does not wait for them.
 * It returns GAZEGRID_BAD_INPUT, and does no harm, for 0 or a world that was freed. */
int gazegrid_free(gazegrid_world world);

#ifdef __cplusplus
}
#endif

#endif
