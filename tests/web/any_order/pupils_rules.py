"""What pupils and guests do."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.people import homework_of
from tests.solving import position_on, right_answer, stated
from tests.web.any_order.school import School

DEVICES = st.integers(0, 1)
PLACES = st.sampled_from(["homework", "homework", "/daily", "/practice", "/path/3", "/live", "/recall"])


class PupilsRules(School):
    @rule(device=DEVICES, place=PLACES)
    def open_a_puzzle(self, device, place):
        if place == "homework":
            place = homework_of(self.given)
        before = self.work()
        self._keep_open(device, self.devices[device].open(place))
        assert self.work() == before

    def _keep_open(self, device, page):
        self.open_pages[device] = None
        if page.has("#answer"):
            self.open_pages[device] = page

    @rule(device=DEVICES, how=st.sampled_from(["right", "right", "wrong", "hint", "show"]), keep=st.booleans())
    def answer(self, device, how, keep):
        """With `keep`, the page stays open as it was, and is stale the next time."""
        if self.open_pages[device] is None:
            self.open_a_puzzle(device, "homework")
        person = self.devices[device]
        page = self.open_pages[device]
        if page is None:
            return
        url, fields = page.form("#answer")
        if how == "wrong":
            self.answer_wrongly(person, page)
        elif how == "right":
            self.send(person, url, fields | right_answer(page.html))
        else:
            self.send(person, url, fields | {"action": how})
        if not keep:
            self._keep_open(device, person.page)

    @rule(device=DEVICES)
    def finish_a_puzzle_of_the_homework(self, device):
        if self.devices[device].open(homework_of(self.given)).has("#answer"):
            self.devices[device].solve()

    @precondition(lambda self: self.sent)
    @rule(which=st.integers(0, 99))
    def send_something_again(self, which):
        person, url, fields = self.sent[which % len(self.sent)]
        before = self.work()
        assert person.send(url, fields).status < 500
        assert self.work() == before

    @rule()
    def work_as_a_guest_and_bring_it(self):
        self.new_guest().join(self.code, bring="yes")

    @rule()
    def undo_a_merge(self):
        self.press(self.devices[0], "/me", 'form[action="/me/unmerge"]')

    @rule(device=DEVICES, good=st.sampled_from(["hedgehog", "beads"]))
    def go_shopping(self, device, good):
        self.press(self.devices[device], "/shop", f'form:has([value="{good}"])')

    @rule(player=st.integers(0, 2), button=st.sampled_from(["move", "move", "take-back", "accept-take-back", "hello"]))
    def play_a_friend(self, player, button):
        if self.match is None:
            self.match = self.devices[0].post("/play", level="friend", side="b", guidance="none").url
            self.friend.post(self.match, accept="yes", guidance="none")
        person = [*self.devices, self.friend][player]
        if button != "move":
            self.press(person, self.match, f'form:has([name=to_friend][value="{button}"])', to_friend=button)
            return
        page = person.open(self.match)
        if page.has("#sum"):
            url, fields = page.form("#answer")
            position = position_on(page.html)
            self.send(person, url, fields | stated(position, position.legal_moves()[-1]))
