def test_actions_are_edited_downloaded_and_uploaded(visit):
    screen = visit("/retry-cost?tab=actions")
    keys, table = screen.page.keyboard, screen.page.get_by_test_id("stDataFrame").bounding_box()

    def edit(row, text):
        screen.page.mouse.click(table["x"] + 90, table["y"] + 35 * row + 18)
        screen.page.wait_for_timeout(400)
        if row <= 4:  # a click on the last row opens a new one by itself
            keys.press("Enter")
        screen.page.locator("#portal textarea").fill(text)
        keys.press("Enter")

    edit(1, "$5 *or* <b>6")
    screen.sees("$5 *or* <b>6: mean cost of rolling")
    _, saved = screen.download("Download as CSV")
    assert saved.decode("utf-8-sig").splitlines()[1] == "$5 *or* <b>6,5/6,3/6,3/6,1,1"

    screen.upload("bad.csv", b"action,success,wound,adventure\nDig,6-May,0,0\n")
    screen.sees("bad.csv: Row 2: “Success chance” is '6-May', a date")
    assert len(screen.link["actions"]) == 4
    screen.upload("good.csv", "Action;Success;Wound;Adventure\n探索;0,5;0;0\n".encode("utf-16"))
    screen.sees("探索: mean cost of rolling")
    assert screen.link["success"] == ["1/2"]
