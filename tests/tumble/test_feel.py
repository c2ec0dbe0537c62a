"""How Tumble's hero answers the buttons, and what the things in a level do."""

import unittest

from rooms import FLOOR, SOLID, SPIKES, RoomTest, flat, thing


class Feel(RoomTest):
    def test_a_jump_is_higher_the_longer_it_is_held(self):
        heights = self.numbers("""
            for _, held in ipairs({ 1, 5, 10, 30 }) do
              afresh()
              local ground, top = player.y, player.y
              for frame = 1, 60 do
                play(frame <= held and hero.JUMP or 0, 1)
                top = min(top, player.y)
              end
              printh(ground - top)
            end""")
        self.assertEqual(heights, sorted(set(heights)))
        self.assertLess(heights[0], 12)
        self.assertGreater(heights[-1], 24)

    def test_a_jump_works_for_seven_frames_after_an_edge(self):
        jumps = self.words("""
            for late = 0, 9 do
              afresh()
              while body.has_floor(room, player, 0, 0) do play(hero.RIGHT, 1) end
              play(hero.RIGHT, late)
              printh(play(hero.RIGHT | hero.JUMP, 1).jump == true)
            end""", tile_at=lambda x, y: flat(x, y) * (x < 64))
        self.assertEqual(jumps, ["true"] * 7 + ["false"] * 3)

    def test_a_press_is_remembered_for_eight_frames_before_landing(self):
        jumps = self.words("""
            local function drop() afresh() player.y, player.floor_grace = 60, 0 end
            drop()
            local frames = 0
            while not play(0, 1).land do frames = frames + 1 end
            for early = 1, 10 do
              drop()
              play(0, frames - early)
              printh(play(hero.JUMP, 15).jump == true)
            end""")
        self.assertEqual(jumps, ["true"] * 8 + ["false"] * 2)

    def test_a_head_slips_round_a_corner_that_it_only_just_hits(self):
        tops = self.numbers("""
            for _, overlap in ipairs({ 3, 4 }) do
              afresh()
              player.x = 48 - player.width + overlap
              play(hero.JUMP, 18)
              printh(player.y)
            end""", tile_at=lambda x, y: flat(x, y) or SOLID * (x >= 48 and y == 128))
        self.assertLess(tops[0], 128)
        self.assertGreaterEqual(tops[1], 136)

    def test_a_wall_slows_a_fall_and_can_be_kicked_off(self):
        free, sliding, across, up = self.numbers("""
            for _, steer in ipairs({ 0, hero.RIGHT }) do
              afresh()
              player.x, player.y, player.floor_grace = 56, 20, 0
              play(steer, 30)
              printh(player.y - 20)
            end
            local x, y = player.x, player.y
            play(hero.RIGHT | hero.JUMP, 10)
            printh(x - player.x .. " " .. y - player.y)""", tile_at=lambda x, y: (
            flat(x, y) or SOLID * (x > 56)))
        self.assertLess(sliding, free / 3)
        self.assertGreater(min(across, up), 12)

    def test_only_a_ball_fits_a_tunnel_and_it_never_sticks_there(self):
        walked, rolled = self.numbers("""
            play(hero.RIGHT, 60)
            printh(player.x)
            play(hero.ROLL, 1)
            play(0, 200)
            printh(player.x)""", tile_at=lambda x, y: SOLID * (
                y >= FLOOR or 64 <= x < 240 and y < FLOOR - 8))
        self.assertEqual(walked, 56)
        self.assertGreaterEqual(rolled, 240)

    def test_a_ball_gathers_speed_down_a_hill(self):
        on_the_flat, on_the_hill = self.numbers("""
            local function top_speed()
              local top = 0
              play(hero.RIGHT | hero.ROLL, 1)
              for _ = 1, 70 do
                play(hero.RIGHT | hero.ROLL, 1)
                top = max(top, player.speed_x)
              end
              return top
            end
            printh(top_speed())
            room = world.open("jungle")
            local sign = room.map:object("hill")
            player = hero.place(room.hero, { x = flr(sign.x + sign.width / 2), y = flr(sign.y),
              width = 8, height = 12 })
            play(0, 60)
            printh(top_speed())""")
        self.assertGreater(on_the_hill, on_the_flat * 1.3)

    def test_a_fall_is_retried_within_half_a_second_at_the_last_lantern(self):
        frames, x = self.numbers("""
            while player.is_live do play(hero.RIGHT, 1) end
            local frames = 0
            repeat frames = frames + 1 until play(0, 1).retry
            printh(frames .. " " .. player.x)""", [thing("checkpoint", 80, FLOOR - 16)],
                                 lambda x, y: flat(x, y) or SPIKES * (x == 160 and y == FLOOR - 8))
        self.assertLessEqual(frames, 30)
        self.assertEqual(x, 84)


class Things(RoomTest):
    def test_a_flower_is_a_floor_for_its_seconds_after_a_spin(self):
        jumped, spun, later = self.numbers("""
            local function feet() printh(player.y + player.height) end
            play(hero.JUMP, 30) play(0, 40) feet()
            play(hero.JUMP, 12) play(hero.ROLL, 1) play(0, 100) feet()
            play(0, 90) feet()""", [thing("flower", 36, FLOOR - 32, seconds=2)])
        self.assertEqual((jumped, spun, later), (FLOOR, FLOOR - 24, FLOOR))

    def test_a_stiff_flower_opens_only_for_a_bomb(self):
        self.assertEqual(self.words("""
            printh(play(hero.JUMP | hero.ROLL, 30).bloom == true)
            player.x = 300
            printh(play(0, 70).bloom == true)""", [
            thing("flower", 48, FLOOR - 32, stiff=True, stem=24), thing("cannon", 0, FLOOR - 16),
        ]), ["false", "true"])

    def test_a_creature_hurts_from_the_side_and_bounces_from_above(self):
        self.assertEqual(self.words("""
            printh(play(hero.RIGHT, 60).ouch == true)
            afresh()
            player.x, player.y = 84, 100
            local happened = play(0, 40)
            printh(tostr(happened.bounce) .. " " .. tostr(happened.ouch == true))""",
                                    [thing("critter", 80, FLOOR - 16)]), ["true", "true", "false"])

    def test_a_door_opens_only_once_its_battery_is_in_the_socket(self):
        shut, opened = self.numbers("""
            play(hero.RIGHT, 120) printh(player.x)
            play(hero.LEFT, 120) play(hero.RIGHT, 160) printh(player.x)""", [
            thing("battery", 0, FLOOR - 16), thing("socket", 64, FLOOR - 16, battery="2"),
            thing("door", 104, FLOOR - 24, 8, 24, socket="3")])
        self.assertEqual(shut, 96)
        self.assertGreater(opened, 112)

    def test_a_lantern_is_lit_by_a_jump_over_it_but_not_from_the_floor_above(self):
        code = "player.x, player.y = 84, 112 printh(play(0, 2).checkpoint == true)"
        lantern = [thing("checkpoint", 80, FLOOR - 16)]
        self.assertEqual(self.words(code, lantern), ["true"])
        self.assertEqual(self.words(code, lantern, lambda x, y: SOLID * (y in (128, FLOOR))),
                         ["false"])

    def test_a_faulty_object_is_named(self):
        for faulty, cause in ((thing("kettle", 0, 0), "its class is no module"),
                              (thing("door", 0, 0, socket="1"), "socket must point to a socket"),
                              (thing("mover", 0, 0, dx=400, seconds=1), "give it more seconds")):
            with self.subTest(cause):
                self.assertRegex(self.run_room("", [faulty], status=1).stderr,
                                 f"room.tmx: object 2 .*{cause}")


if __name__ == "__main__":
    unittest.main()
