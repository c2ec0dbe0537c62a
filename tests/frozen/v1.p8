pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- tide pool
#include v1-pico8/tide.lua
#include v1-pico8/tabs.p8:1
--[[
#include not-a-file.lua
]]
if (tab!=0) printh(tide(7).." "..tab.." ★⬅️")
printh(sget(1,0).." "..fget(1).." "..mget(1,0).." "..mget(0,32))
printh(%0x3200 .." "..@0x3241 .." "..@0x3285 .." "..tostr($0x3100,1).." "..@0x3104)
__gfx__
0c
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
21
__label__
v
__gff__
0081
__map__
00ff
__sfx__
000800002115000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__music__
01 00424344
__meta:title__
tide pool
