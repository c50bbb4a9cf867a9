/* Geometry. Inside the director, lengths are metres, x and y are the ground, and z is up. */
#ifndef DIRECTOR_BASE_VEC_H
#define DIRECTOR_BASE_VEC_H

#include <math.h>
#include <stdbool.h>

#define TURN_RADIANS 6.283185307179586

struct vec {
    double x, y, z;
};

/* Unlike fmin and fmax, these inline. The core's numbers are never NaN. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return greater(low, lesser(value, high));
}

static inline struct vec vec_add(struct vec a, struct vec b)
{
    return (struct vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vec vec_sub(struct vec a, struct vec b)
{
    return (struct vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vec vec_scale(struct vec v, double factor)
{
    return (struct vec){v.x * factor, v.y * factor, v.z * factor};
}

static inline struct vec vec_flat(struct vec v)
{
    return (struct vec){v.x, v.y, 0};
}

static inline double vec_dot(struct vec a, struct vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline bool vec_is_zero(struct vec v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline double vec_length(struct vec v)
{
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(struct vec a, struct vec b)
{
    return vec_length(vec_sub(a, b));
}

static inline bool vec_within(struct vec a, struct vec b, double distance)
{
    struct vec between = vec_sub(a, b);
    return vec_dot(between, between) <= distance * distance;
}

/* The point at this share of the way from one to the other. */
static inline struct vec vec_between(struct vec from, struct vec to, double share)
{
    return vec_add(from, vec_scale(vec_sub(to, from), share));
}

/* Twice the ground that the triangle covers; above 0 if `point` is on the left of the way. */
static inline double vec_turn(struct vec from, struct vec to, struct vec point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/* A zero vector stays zero. */
static inline struct vec vec_unit(struct vec v)
{
    double length = vec_length(v);
    return length > 1e-9 ? vec_scale(v, 1 / length) : (struct vec){0};
}

/* The point on the ground plane of `center` at this bearing and distance. */
static inline struct vec vec_around(struct vec center, double radians, double distance)
{
    return (struct vec){center.x + cos(radians) * distance, center.y + sin(radians) * distance,
                        center.z};
}

static inline struct vec vec_nearest_on_segment(struct vec point, struct vec from, struct vec to)
{
    struct vec along = vec_sub(to, from);
    double length_squared = vec_dot(along, along);
    if (length_squared == 0)
        return from;
    double share = clamp(vec_dot(vec_sub(point, from), along) / length_squared, 0, 1);
    return vec_between(from, to, share);
}

static inline double vec_distance_to_segment(struct vec point, struct vec from, struct vec to)
{
    return vec_distance(point, vec_nearest_on_segment(point, from, to));
}

#endif
