pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
printh(@0)
poke(0,@0+7) cstore(0,0,1)
