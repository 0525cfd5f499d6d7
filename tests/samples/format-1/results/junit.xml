<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Lab 1" tests="2" failures="1" errors="0">
  <testsuite name="Okafor, Ada (48200)" tests="1" failures="0" errors="0">
    <testcase name="max_pool" classname="Okafor, Ada (48200)">
      <properties>
        <property name="score" value="30"/>
        <property name="max_score" value="30"/>
      </properties>
      
      
    </testcase>
  </testsuite>
  <testsuite name="Silva, Rui (48201)" tests="1" failures="1" errors="0">
    <testcase name="max_pool" classname="Silva, Rui (48201)">
      <properties>
        <property name="score" value="0"/>
        <property name="max_score" value="30"/>
      </properties>
      <failure message="out[0][0] is -1.76, expected 9.52">    its window:  4.39 -1.76
                 9.52  6.25</failure>
      
    </testcase>
  </testsuite>
</testsuites>
