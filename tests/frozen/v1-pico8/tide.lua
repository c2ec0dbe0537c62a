function tide(n) return n\2 end
