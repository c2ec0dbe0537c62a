pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
poke(0x5f2d,1) music(0) sfx(0,3) serial(0x808,0,900)
function _update60()
 if (stat(30)) printh(stat(31)..tostr(stat(28,4))..stat(90).."-"..stat(91).."-"..stat(92).." "..stat(93).." "..stat(83))
 cls() ?stat(46)..stat(53)..stat(54)..stat(56)..stat(108)
end
__sfx__
000100002115021150211502115000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
__music__
03 00424344
