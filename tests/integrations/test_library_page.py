def test_the_library_page(run_page):
    run_page("library.md", "The library", "Many texts", "Tokens", "Your own words")
