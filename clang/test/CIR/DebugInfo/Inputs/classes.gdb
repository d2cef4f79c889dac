break mark
run
up
print numbers
print both
print ages
print base->area(2)
set print object on
print *base
print fixed
ptype fixed
ptype Base
print colour
print member
print second
print age
print whole
print limit
print Base::corners
print Base::made
down
finish
step
step
continue
up
print more
print result
print colour
continue
up
info args
continue
up
print number
print half
continue
up
print kept
print given
catch throw
continue
up
continue
up
print caught
