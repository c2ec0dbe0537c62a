pico-8 cartridge // http://www.pico-8.com
version 8
__lua__
tab=0
-->8
tab=1
-->8
tab=2
