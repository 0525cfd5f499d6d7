  <testsuite name="{{student}}" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}">
    {{#exercises}}
    <testcase name="{{id}}" classname="{{student}}">
      <properties>
        <property name="score" value="{{score}}"/>
        <property name="max_score" value="{{worth}}"/>
      </properties>
      {{#failed}}
      <failure message="{{#findings}}{{headline}}{{/findings}}{{^findings}}{{outcome}}{{/findings}}">{{#findings}}{{details}}{{/findings}}</failure>
      {{/failed}}
      {{#blank}}
      <error message="{{#findings}}{{headline}}{{/findings}}{{^findings}}{{outcome}}{{/findings}}"/>
      {{/blank}}
    </testcase>
    {{/exercises}}
  </testsuite>
