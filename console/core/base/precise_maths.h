/* The C library's functions of the same names, for Lua's `^` and `math`. As with maths.h, every
   machine gives the same bits. These count in radians, and nearly always give the nearest double:
   the error is under 0.55 of a unit in the last place, or 1 for a subnormal result. */
#pragma once

double precise_exp(double x);
double precise_sinh(double x);
double precise_cosh(double x);
double precise_tanh(double x);
double precise_log(double x);
double precise_log2(double x);
double precise_log10(double x);
double precise_pow(double base, double exponent);

double precise_sin(double x);
double precise_cos(double x);
double precise_tan(double x);
double precise_asin(double x);
double precise_acos(double x);
double precise_atan2(double y, double x);
