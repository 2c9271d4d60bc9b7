# Mappings merge key by key, tags add up, and other values replace. A criterion that only others have fits nothing.
format: 1
map: {size: [30, 10]}
stats: {life: {}, guile: {}}
kinds:
  dog: {tags: [animal], stats: {life: 5, guile: 1}, sight: {range: 20, angle: 360, notices: [bone]}}
  fox: {extends: dog, tags: [wild], stats: {guile: 9}, sight: {notices: [dog]}, criteria: {kin: 'is(target, dog)'}}
  bone: {}
spawn:
  - {kind: fox, name: red, at: [20, 5]}
  - {kind: dog, name: rex, at: [5, 5]}
  - {kind: bone, name: shin, at: [10, 5]}
expect:
  - {at: 1s, that: red.life == 5 and red.guile == 9 and population(dog) == 2}
  - {at: 1s, that: 'is(red, animal) and is(red, wild) and is(red, dog) and not is(rex, wild)'}
  - {at: 1s, as: red, that: 'sees(rex) and not knows(shin) and is(rex, kin)'}
  - {at: 1s, as: rex, that: sees(shin) and count(kin) == 0}
