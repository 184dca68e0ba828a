<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flipgraph">
    <comment>Flipgraph graph</comment>
    <comment xml:lang="zh_CN">Flipgraph 动画图</comment>
    <sub-class-of type="application/json"/>
    <icon name="flipgraph"/>
    <glob pattern="*.flipgraph"/>
  </mime-type>
</mime-info>
