local waves = {}

function waves.height(x)
  return 2 * sin(x / 32)
end

return waves
