<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{#title}}{{title}}{{/title}}" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}">
</testsuites>
