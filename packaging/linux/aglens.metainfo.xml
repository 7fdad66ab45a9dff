<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>invalid.aglens.aglens</id>
  <name>aglens</name>
  <summary>Visual debugger for TensorFlow's AutoGraph</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0 AND GPL-3.0-only</project_license>
  <description>
    <p>
      aglens is a visual debugger for AutoGraph, the part of TensorFlow that rewrites Python for
      tf.function. The source, the annotated syntax tree and the output of each stage stand side
      by side, and every rewrite has its reason.
    </p>
    <ul>
      <li>Step forwards and backwards through a conversion, one rule at a time</li>
      <li>Find where a conversion changes the meaning of a program</li>
      <li>Export modules, web pages and source maps</li>
      <li>Generate and explain op wrappers</li>
    </ul>
  </description>
  <launchable type="desktop-id">aglens.desktop</launchable>
  <provides>
    <binary>aglens</binary>
    <binary>aglens-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
