<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-sprat-cart">
    <comment>Sprat cart</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sprat"/>
    <glob pattern="*.cart"/>
    <magic><match type="string" offset="0:3" value="sprat cart "/></magic>
  </mime-type>
  <mime-type type="text/x-sprat-song">
    <comment>Sprat song</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sprat"/>
    <glob pattern="*.song"/>
    <magic><match type="string" offset="0:3" value="sprat song "/></magic>
  </mime-type>
  <mime-type type="text/x-sprat-sound">
    <comment>Sprat sound</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sprat"/>
    <glob pattern="*.sfx"/>
    <magic><match type="string" offset="0:3" value="sprat sound "/></magic>
  </mime-type>
</mime-info>
