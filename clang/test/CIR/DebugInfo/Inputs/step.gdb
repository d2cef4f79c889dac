# Steps from main to the end, and prints every stop.
break main
run
while !done
  step
end
