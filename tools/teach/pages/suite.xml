  <testsuite name="{{student}}" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}">
    {{#exercises}}
    <testcase name="{{id}}" classname="{{student}}">
      <properties>
        <property name="score" value="{{score}}"/>
        <property name="max_score" value="{{worth}}"/>
      </properties>
      {{#failed}}
      <failure message="{{outcome}}{{#mistakes}}; {{headline}}{{/mistakes}}">{{#mistakes}}{{details}}
{{/mistakes}}</failure>
      {{/failed}}
      {{#blank}}
      <error message="{{outcome}}">{{why_blank}}</error>
      {{/blank}}
    </testcase>
    {{/exercises}}
  </testsuite>
