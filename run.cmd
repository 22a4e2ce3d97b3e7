@echo off
rem "run" serves the site, "run ARGS" is "trainer ARGS", and "run test" runs the tests.
rem Set PYTHON to choose the interpreter.
setlocal
set "found="
if defined PYTHON (
    call :try "%PYTHON%"
) else (
    call :try py -3
    call :try python
    call :try python3
)
if not defined found (
    echo run: Last Digit needs Python 3.11 or newer. Install it and run this again. 1>&2
    exit /b 1
)
%found% "%~dp0scripts\launch.py" %*
exit /b %errorlevel%

:try
if defined found exit /b
%* -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul && set found=%*
exit /b
