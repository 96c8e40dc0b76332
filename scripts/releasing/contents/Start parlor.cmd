@echo off
rem Opens parlor in the browser. Closing this window stops it.
title parlor
if not exist "%~dp0parlor.exe" (
    echo Unpack the folder first: right-click the zip file, and choose Extract All.
    pause
    exit /b 1
)
"%~dp0parlor.exe" web %*
rem After a failure the window stays open, so that the message can be read.
if errorlevel 1 pause
