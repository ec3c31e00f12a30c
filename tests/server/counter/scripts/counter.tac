# Its save changes on every tick.
saved world var ticks = 0

match {
    state Counting {
        tick { ticks += 1 }
    }
}
