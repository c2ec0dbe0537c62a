-- An unseen area. A mover that points to it leaves its start only while the hero is inside, so
-- that a slow one is always there to be boarded.

---@class TumbleCallKind: TumbleKind
local call = {}

return call
