pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
poke(0x5f2d,5)
function _update60() printh(stat(38).." "..stat(39)) end
