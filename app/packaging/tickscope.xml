<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tickscope-recording">
    <comment>Tickscope recording</comment>
    <icon name="tickscope"/>
    <glob pattern="*.tickrec"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89TICKREC"/>
    </magic>
  </mime-type>
</mime-info>
